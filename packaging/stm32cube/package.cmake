# The STM32Cube expansion pack, which is a CMSIS-Pack with STM32CubeMX's files beside it.
set(pack ${stage}/stm32cube)
set(library Middlewares/Third_Party/Ferrule)
set(templates ${CMAKE_CURRENT_LIST_DIR}/templates)
set(id Ferrule.I-CUBE-Ferrule)

# STM32CubeMX spells . as Gg and _ as Ii. It joins levels with Jj, and a bundle to them with Cc.
string(REPLACE "." "Gg" cube_version ${version})
set(cube_mode SecurityJjFerrule)
set(cube_signal VS_${cube_mode}_${version}_${version})
set(cube_prefix FerruleCcSecurityJjFerruleJj)

ferrule_write_tree(${pack}/${library} "#include \"ferrule_config.h\"")
ferrule_add_documents(${pack})
ferrule_write_settings(${pack}/${library}/config "
// STM32CubeMX's settings come first. A part's component names the board.
#if __has_include(\"${id}_conf.h\")\n#include \"${id}_conf.h\"\n#endif
#if __has_include(\"ferrule_board.h\")\n#include \"ferrule_board.h\"\n#endif\n")

# Adds a component to all three descriptions. HEADERS names folders of ferrule_write_tree, and FILES
# other headers, whose own folders go on the include path.
function(ferrule_pack_component name condition text)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "CONFIG" "UNITS;HEADERS;FILES")
  foreach(folder IN LISTS arg_HEADERS)
    set(path ${library}/${folder}/)
    ferrule_lines(files "          <file category=\"include\" name=\"%\"/>" ${path})
    ferrule_lines(files "          <file category=\"header\" name=\"${path}%\" path=\"${path}\"/>"
      ${${folder}_headers})
  endforeach()
  ferrule_lines(files "          <file category=\"header\" name=\"${library}/%\"/>" ${arg_FILES})
  ferrule_lines(files
    "          <file category=\"header\" name=\"${library}/%\" attr=\"config\" version=\"${version}\"/>"
    ${arg_CONFIG})
  foreach(unit IN LISTS arg_UNITS)
    set(language cpp)
    if(unit MATCHES "\\.S$")
      set(language asm)
    endif()
    ferrule_lines(files
      "          <file category=\"source\" name=\"${library}/src/%\" language=\"${language}\"/>" ${unit})
  endforeach()
  set(pdsc_components "${pdsc_components}\
      <component Cgroup=\"Ferrule\" Csub=\"${name}\" condition=\"${condition}\">
        <description>${text}</description>
        <files>\n${files}        </files>
      </component>\n" PARENT_SCOPE)

  string(REGEX REPLACE "    <file category=(\"[a-z]+\") name=(\"[^\"]+\")[^\n]*"
    "<File Category=\\1 Condition=\"\" Name=\\2/>" files "${files}")
  set(switch ${cube_prefix}${name})
  set(cube_components "${cube_components}\
    <SubComponent Csub=\"${name}\" Cvariant=\"true\" Cversion=\"${cube_version}\">
${files}    </SubComponent>\n" PARENT_SCOPE)
  set(cube_selection "${cube_selection}\
    <Component Name=\"FerruleCcSecurity:Ferrule:${name}:$${switch}\"/>\n" PARENT_SCOPE)
  set(cube_parameters "${cube_parameters}    <Parameter Name=\"${switch}\"/>\n" PARENT_SCOPE)
  set(cube_definitions "${cube_definitions}\
  <RefParameter Name=\"${switch}\" Comment=\"${text}\" Type=\"boolean\" DefaultValue=\"false\"
    Group=\"Software component selection\" TabName=\"${cube_mode}\" Visible=\"false\">
    <PossibleValue Comment=\"ENABLE\" Semaphore=\"SEM${switch}\" Value=\"true\"/>
    <PossibleValue Comment=\"DISABLE\" Value=\"false\"/>
  </RefParameter>\n" PARENT_SCOPE)
endfunction()

ferrule_pack_component(Crypto STM32 "Ciphers, hashes and public keys, in software"
  UNITS ${crypto_units} HEADERS include src CONFIG config/ferrule_config.h)
ferrule_pack_component(TLS Crypto "TLS, DTLS, certificates and the ferrule_* C API" UNITS ${tls_units})
ferrule_pack_component(PSA TLS "The PSA Crypto API"
  UNITS ${psa_units} HEADERS psa CONFIG config/ferrule_psa_config.h)
ferrule_pack_component(Test Crypto "Known-answer self-tests" UNITS ${selftest_units})

# A component for each board that has drivers. The first line of its header names its parts.
file(GLOB boards ${ferrule_root}/src/board/stm32*.hpp)
foreach(header IN LISTS boards)
  file(READ ${header} text)
  if(NOT text MATCHES "stm32::Engines")
    continue()
  endif()
  if(NOT text MATCHES "^// The STM32([A-Z]+[0-9][A-Z0-9]*((, | and )[A-Z]+[0-9][A-Z0-9]*)*)[.,]")
    message(FATAL_ERROR "${header} must start with its parts, as in `// The STM32F437 and F439.`")
  endif()
  set(parts "${CMAKE_MATCH_1}")
  cmake_path(GET header STEM board)
  string(TOUPPER ${board} name)
  file(WRITE ${pack}/${library}/parts/${board}/ferrule_board.h
    "#ifndef FERRULE_BOARD\n#define FERRULE_BOARD ${board}\n#endif\n")
  ferrule_pack_component(${name} ${name} "Drivers for the STM32${parts}"
    FILES parts/${board}/ferrule_board.h)
  string(REGEX REPLACE ", | and " ";" parts "${parts}")
  string(APPEND pdsc_conditions "    <condition id=\"${name}\">\n      <require condition=\"Crypto\"/>\n")
  ferrule_lines(pdsc_conditions "      <accept Dvendor=\"STMicroelectronics:13\" Dname=\"STM32%*\"/>" ${parts})
  string(APPEND pdsc_conditions "    </condition>\n")
endforeach()

foreach(name IN LISTS settings)
  string(APPEND cube_parameters "    <Parameter Added=\"true\" Name=\"${name}\"/>\n")
  string(APPEND cube_arguments "    <Argument AddressOf=\"false\" Comment=\"${name}\" GenericType=\"simple\"
      Name=\"${name}\" OptimizationCondition=\"equal\"/>\n")
  string(APPEND cube_definitions "  <RefParameter Added=\"true\" Name=\"${name}\" Comment=\"${name}\" \
DefaultValue=\"${${name}_DEFAULT}\"\n    Group=\"Basic Parameters\" TabName=\"Parameter Settings\" ")
  set(values "")
  if(${name}_MAX)
    string(APPEND cube_definitions "Type=\"integer\" Min=\"${${name}_MIN}\" Max=\"${${name}_MAX}\" Unit=\"\">\n")
  else()
    string(APPEND cube_definitions "Type=\"list\">\n")
    ferrule_lines(values "    <PossibleValue Comment=\"%\" Value=\"%\"/>" ${${name}_CHOICES})
    if(NOT values)
      set(values "    <PossibleValue Comment=\"Off\" Value=\"0\"/>\n    <PossibleValue Comment=\"On\" Value=\"1\"/>\n")
    endif()
  endif()
  string(APPEND cube_definitions "    <Description>${${name}_TEXT}</Description>\n${values}  </RefParameter>\n")
endforeach()

string(TIMESTAMP date "%Y-%m-%d" UTC) # It obeys SOURCE_DATE_EPOCH.
set(example Projects/NUCLEO-F439ZI/Examples/ferrule_example)
configure_file(${templates}/pack.pdsc.in ${pack}/${id}.pdsc @ONLY)
foreach(name IN ITEMS Modes Configs)
  configure_file(${templates}/${name}.xml.in ${pack}/STM32CubeMX/${id}.${version}_${name}.xml @ONLY)
endforeach()
file(COPY ${templates}/ferrule_conf.ftl DESTINATION ${pack}/STM32CubeMX/templates)
configure_file(${templates}/ferrule.clayer.yml.in ${pack}/Keil/ferrule.clayer.yml @ONLY)

file(COPY ${CMAKE_CURRENT_LIST_DIR}/example/ DESTINATION ${pack}/${example})
file(COPY ${example_source} DESTINATION ${pack}/${example}/Core/Src)
file(COPY ${example_header} DESTINATION ${pack}/${example}/Core/Inc)
configure_file(${templates}/example.ioc.in ${pack}/${example}/ferrule_example.ioc @ONLY)
