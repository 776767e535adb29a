#include "tool/socket.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>

#include "tool/command.hpp"

namespace ferrule::tool {
namespace {

void switch_on(int descriptor, int level, int option) {
  const int on = 1;
  setsockopt(descriptor, level, option, &on, sizeof on);
}

bool must_wait() { return errno == EAGAIN || errno == EINTR; }

Endpoint endpoint_of(int descriptor, int (*ask)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage storage{};
  auto* const address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> host{'?'};
  std::array<char, NI_MAXSERV> port{'?'};
  if (ask(descriptor, address, &size) == 0) {
    getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
  }
  return {host.data(), port.data()};
}

// Zero, or the reason as in errno.
int finish_connecting(int descriptor, double timeout_seconds) {
  pollfd waiting{descriptor, POLLOUT, 0};
  if (poll(&waiting, 1, static_cast<int>(timeout_seconds * 1000)) <= 0) return ETIMEDOUT;
  int error = 0;
  socklen_t size = sizeof error;
  return getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &size) == 0 ? error : errno;
}

}  // namespace

Endpoint Endpoint::parse(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  Endpoint endpoint{text.substr(0, colon),
                    colon == std::string::npos ? "" : text.substr(colon + 1)};
  std::string& host = endpoint.host;
  const bool in_brackets = host.starts_with('[') && host.ends_with(']');
  if (in_brackets) host = host.substr(1, host.size() - 2);
  const std::string& port = endpoint.port;
  if (host.empty() || host.find_first_of(in_brackets ? "/" : "/:") != std::string::npos ||
      port.empty() || port.size() > 5 ||
      port.find_first_not_of("0123456789") != std::string::npos || std::stoul(port) > 65535) {
    throw UsageError{"'" + text + "' is not HOST:PORT, such as example.com:443 or [::1]:4433"};
  }
  return endpoint;
}

std::string Endpoint::text() const {
  return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + port;
}

// Tries each address of the host. `set_up` gives zero, or the reason as in errno.
template <class SetUp>
Socket Socket::open(const Endpoint& endpoint, const std::string& action, SetUp set_up) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  const int lookup = getaddrinfo(endpoint.host.c_str(), endpoint.port.c_str(), &hints, &first);
  if (lookup != 0) throw Failure{"cannot find " + endpoint.host + ": " + gai_strerror(lookup)};
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> addresses{first, &freeaddrinfo};

  int error = 0;
  for (const addrinfo* address = first; address != nullptr; address = address->ai_next) {
    Socket made{socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    switch_on(made.descriptor_, IPPROTO_TCP, TCP_NODELAY);  // Accepted sockets inherit it.
    error = made.descriptor_ < 0 ? errno : set_up(made.descriptor_, *address);
    if (error == 0) return made;
  }
  throw Failure{"cannot " + action + " " + endpoint.text() + ": " + std::strerror(error)};
}

Socket Socket::connect(const Endpoint& to, double timeout_seconds) {
  return open(to, "connect to", [=](int descriptor, const addrinfo& address) {
    if (::connect(descriptor, address.ai_addr, address.ai_addrlen) == 0) return 0;
    return errno == EINPROGRESS ? finish_connecting(descriptor, timeout_seconds) : errno;
  });
}

Socket Socket::listen(const Endpoint& at) {
  return open(at, "listen on", [](int descriptor, const addrinfo& address) {
    switch_on(descriptor, SOL_SOCKET, SO_REUSEADDR);
    const bool listens = bind(descriptor, address.ai_addr, address.ai_addrlen) == 0 &&
                         ::listen(descriptor, SOMAXCONN) == 0;
    return listens ? 0 : errno;
  });
}

Socket::~Socket() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::optional<Socket> Socket::accept() const {
  const int client = accept4(descriptor_, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (client < 0) return std::nullopt;
  return Socket{client};
}

std::optional<std::size_t> Socket::send(Bytes data) const {
  const ssize_t count = ::send(descriptor_, data.data(), data.size(), MSG_NOSIGNAL);
  if (count >= 0) return static_cast<std::size_t>(count);
  return must_wait() ? std::optional<std::size_t>{0} : std::nullopt;
}

std::optional<std::size_t> Socket::receive(MutableBytes buffer) const {
  const ssize_t count = recv(descriptor_, buffer.data(), buffer.size(), 0);
  if (count > 0) return static_cast<std::size_t>(count);
  return count < 0 && must_wait() ? std::optional<std::size_t>{0} : std::nullopt;
}

void Socket::stop_sending() const { shutdown(descriptor_, SHUT_WR); }

Endpoint Socket::local() const { return endpoint_of(descriptor_, &getsockname); }

Endpoint Socket::peer() const { return endpoint_of(descriptor_, &getpeername); }

}  // namespace ferrule::tool
