# The library's files, for this build and for other build systems: `ferrule_sources`, which know no
# board and have the kernels that suit the compiler, and `ferrule_bind_sources`, which need one.
include(${CMAKE_CURRENT_LIST_DIR}/kernels.cmake)
get_filename_component(ferrule_root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)

file(GLOB_RECURSE ferrule_sources CONFIGURE_DEPENDS ${ferrule_root}/src/*.cpp)
file(GLOB_RECURSE ferrule_assembly CONFIGURE_DEPENDS ${ferrule_root}/src/*.S)
file(GLOB ferrule_bind_sources CONFIGURE_DEPENDS ${ferrule_root}/src/board/bind/*.cpp)
list(REMOVE_ITEM ferrule_sources ${ferrule_bind_sources})
if(NOT FERRULE_IS_X86_64)
  list(FILTER ferrule_sources EXCLUDE REGEX "/src/(kernel|engine)/x86/")
endif()
ferrule_pick_kernels(ferrule_sources)

# An application may define what one of these holds, so each must be an object of its own.
set(ferrule_replaceable_sources ${ferrule_root}/src/tls/firmware_uses.cpp)
