// For each header with an abstract class. Its table names the C++ runtime's handler for a call that
// cannot happen. GCC's reference to that is weak and Clang's is not, so C programs would not link.
#pragma once

#if defined(__clang__) && defined(__ELF__)
asm(".weak __cxa_pure_virtual");
#endif
