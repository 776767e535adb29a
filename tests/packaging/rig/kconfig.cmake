# Has Kconfiglib, which both Zephyr and ESP-IDF use, apply the CONFIG_ lines of `choices` to
# `kconfig`. The result is sdkconfig.h, and variables of the same names.
function(rig_kconfig kconfig choices)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env KCONFIG_CONFIG=${choices}
    /usr/bin/python3 -m genconfig --header-path sdkconfig.h --config-out config ${kconfig}
    WORKING_DIRECTORY ${CMAKE_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
  file(STRINGS ${CMAKE_BINARY_DIR}/config lines REGEX "^CONFIG_")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "^([^=]+)=\"?([^\"]*)" line "${line}")
    set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}" PARENT_SCOPE)
  endforeach()
endfunction()

# Writes a Kconfig with these switches of the vendor's, followed by `own`.
function(rig_write_kconfig own)
  list(TRANSFORM ARGN REPLACE ".+" "config \\0\n\tbool \"\\0\"\n")
  list(JOIN ARGN "" text)
  file(WRITE ${CMAKE_BINARY_DIR}/Kconfig "${text}source \"${own}\"\n")
endfunction()
