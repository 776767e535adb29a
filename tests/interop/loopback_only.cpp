// Replaces bind(), so that a server listens on loopback whatever address it asks for.
#include <dlfcn.h>
#include <netinet/in.h>

#include <cstring>

// The C library declares bind() with reserved names for its parameters, so this has its own name.
int bind_to_loopback(int socket, const sockaddr* address, socklen_t size) asm("bind");

int bind_to_loopback(int socket, const sockaddr* address, socklen_t size) {
  sockaddr_storage copy{};
  std::memcpy(&copy, address, size < sizeof copy ? size : sizeof copy);
  if (copy.ss_family == AF_INET) {
    reinterpret_cast<sockaddr_in&>(copy).sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  } else if (copy.ss_family == AF_INET6) {
    reinterpret_cast<sockaddr_in6&>(copy).sin6_addr = in6addr_loopback;
  }
  const auto real_bind = reinterpret_cast<decltype(&bind)>(dlsym(RTLD_NEXT, "bind"));
  return real_bind(socket, reinterpret_cast<const sockaddr*>(&copy), size);
}
