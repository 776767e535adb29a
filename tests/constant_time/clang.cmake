# Toolchain file: Clang compiles the C++ for a core, against the libraries of that core's GCC, which
# also assembles and links.
if(FERRULE_CPU_FLAGS MATCHES "rv32")
  include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/riscv32-elf.cmake)
  set(core_flags "${FERRULE_CPU_FLAGS}")
  set(clang_flags "--target=riscv32-unknown-elf")
else()
  include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/arm-none-eabi.cmake)
  set(core_flags "-mthumb ${FERRULE_CPU_FLAGS}")
  set(clang_flags "--target=arm-none-eabi -fshort-enums")
endif()

# GCC says where its headers are. Clang has its own of those that belong to the compiler.
separate_arguments(gcc_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS_INIT}")
execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${gcc_flags} -x c++ -E -v /dev/null
  OUTPUT_QUIET ERROR_VARIABLE search)
string(REGEX MATCHALL "\n /[^ \n]+" folders "${search}")
foreach(folder IN LISTS folders)
  string(STRIP ${folder} folder)
  get_filename_component(folder ${folder} REALPATH)
  if(IS_DIRECTORY ${folder} AND NOT folder MATCHES "/gcc/[^/]+/[^/]+/include(-fixed)?$")
    string(APPEND clang_flags " -isystem ${folder}")
  endif()
endforeach()

set(CMAKE_CXX_LINK_EXECUTABLE
  "${CMAKE_C_COMPILER} ${CMAKE_C_FLAGS_INIT} <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_CXX_FLAGS_INIT "${clang_flags} ${core_flags}")
