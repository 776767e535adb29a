# Debian's Clang in place of Keil's armclang, which is built on it. The libraries and the linker are
# those of the Arm GCC, so enums are as short as there.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FERRULE_CPU_FLAGS)
file(GLOB headers /usr/include/newlib/c++/*)
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_ASM_COMPILER clang)
set(CMAKE_ASM_FLAGS_INIT "--target=arm-none-eabi ${FERRULE_CPU_FLAGS}")
set(CMAKE_C_FLAGS_INIT "${CMAKE_ASM_FLAGS_INIT} -fshort-enums -idirafter /usr/include/newlib")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -isystem ${headers} -isystem ${headers}/arm-none-eabi")
set(CMAKE_C_LINK_EXECUTABLE
  "arm-none-eabi-gcc -mthumb ${FERRULE_CPU_FLAGS} -Wl,-z,noexecstack <LINK_FLAGS> <OBJECTS> -o <TARGET>")
