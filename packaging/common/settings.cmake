# The settings that an IDE shows. CHOICES, or else MIN and MAX, give the values; without them it is a
# switch. Without a DEFAULT it has that of ferrule/base/config.h, or 0.
function(ferrule_setting name text)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "DEFAULT;MIN;MAX" "CHOICES")
  file(READ ${ferrule_root}/include/ferrule/base/config.h config)
  if(NOT DEFINED arg_DEFAULT)
    set(arg_DEFAULT 0)
    if(config MATCHES "#define ${name} ([0-9]+)")
      set(arg_DEFAULT ${CMAKE_MATCH_1})
    endif()
  endif()
  set(settings ${settings} ${name} PARENT_SCOPE)
  set(${name}_TEXT "${text}" PARENT_SCOPE)
  foreach(field IN ITEMS DEFAULT MIN MAX CHOICES)
    set(${name}_${field} "${arg_${field}}" PARENT_SCOPE)
  endforeach()
endfunction()

set(settings "")
ferrule_setting(FERRULE_PORT "Locks and waits" DEFAULT bare_metal CHOICES bare_metal freertos none)
ferrule_setting(FERRULE_SMALL "The small build: less flash and stack, and more time")
ferrule_setting(FERRULE_DEVICES "The board may have devices. Turn it off only for software alone")
ferrule_setting(FERRULE_HASH_STATE_BYTES "Room for a running hash's state" MIN 104 MAX 1024)
ferrule_setting(FERRULE_COUNTERS "Count the jobs that each engine runs")
ferrule_setting(FERRULE_C_DEVICE "Offer jobs to a device that C attaches. It needs the TLS component")
ferrule_setting(FERRULE_OWN_FIRMWARE_USES "The application defines tls::firmware_uses")

# ferrule_config.h, with the notes that Keil's Configuration Wizard and Simplicity Studio read, and the
# PSA component's ferrule_psa_config.h.
function(ferrule_write_settings folder prelude)
  configure_file(${ferrule_root}/include/psa/settings/firmware.h ${folder}/ferrule_psa_config.h COPYONLY)
  set(text "// Ferrule's settings. The application, the library and the assembler all read them.
#ifndef FERRULE_CONFIG_H\n#define FERRULE_CONFIG_H\n${prelude}
#define FERRULE_PSA_CONFIG_FILE \"ferrule_psa_config.h\"\n
// <<< Use Configuration Wizard in Context Menu >>>\n")
  foreach(name IN LISTS settings)
    if(${name}_CHOICES)
      list(TRANSFORM ${name}_CHOICES REPLACE ".+" "\n// <\\0=> \\0" OUTPUT_VARIABLE choices)
      list(JOIN choices "" choices)
      set(note "<o ${name}> ${${name}_TEXT}${choices}")
    elseif(${name}_MAX)
      set(note "<o ${name}> ${${name}_TEXT} <${${name}_MIN}-${${name}_MAX}>")
    else()
      set(note "<q ${name}> ${${name}_TEXT}")
    endif()
    string(APPEND text "\n// ${note}\n#ifndef ${name}\n#define ${name} ${${name}_DEFAULT}\n#endif\n")
  endforeach()
  file(WRITE ${folder}/ferrule_config.h "${text}\n// <<< end of configuration section >>>\n#endif\n")
endfunction()
