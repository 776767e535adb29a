#include "tool/socket.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <memory>

#include "tool/command.hpp"

namespace ferrule::tool {
namespace {

void set_option(int descriptor, int level, int option, int value) {
  setsockopt(descriptor, level, option, &value, sizeof value);
}

void tune(int descriptor, Transport transport) {
  if (transport == Transport::stream) {
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);  // Accepted sockets inherit it.
  } else {
    set_option(descriptor, SOL_SOCKET, SO_RCVBUF, 4 << 20);  // What overflows it is lost.
  }
}

bool must_wait() { return errno == EAGAIN || errno == EINTR; }

Address address_in(const sockaddr_storage& storage, socklen_t size) {
  const auto* const first = reinterpret_cast<const std::uint8_t*>(&storage);
  return {first, first + size};
}

sockaddr_storage storage_of(Bytes address) {
  sockaddr_storage storage{};
  std::copy_n(address.begin(), std::min(address.size(), sizeof storage),
              reinterpret_cast<std::uint8_t*>(&storage));
  return storage;
}

Endpoint endpoint_of(int descriptor, int (*ask)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
  ask(descriptor, reinterpret_cast<sockaddr*>(&storage), &size);
  return endpoint_at(address_in(storage, size));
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

Endpoint endpoint_at(Bytes address) {
  const sockaddr_storage storage = storage_of(address);
  std::array<char, NI_MAXHOST> host{'?'};
  std::array<char, NI_MAXSERV> port{'?'};
  getnameinfo(reinterpret_cast<const sockaddr*>(&storage), static_cast<socklen_t>(address.size()),
              host.data(), host.size(), port.data(), port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
  return {host.data(), port.data()};
}

// Tries each address of the host, until `most` have worked. `set_up` gives zero, or the reason as
// in errno.
template <class SetUp>
std::vector<Socket> Socket::open(const Endpoint& endpoint, Transport transport,
                                 const std::string& action, std::size_t most, SetUp set_up) {
  addrinfo hints{};
  hints.ai_socktype = transport == Transport::stream ? SOCK_STREAM : SOCK_DGRAM;
  addrinfo* first = nullptr;
  const int lookup = getaddrinfo(endpoint.host.c_str(), endpoint.port.c_str(), &hints, &first);
  if (lookup != 0) throw Failure{"cannot find " + endpoint.host + ": " + gai_strerror(lookup)};
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> addresses{first, &freeaddrinfo};

  std::vector<Socket> opened;
  int error = 0;
  for (const addrinfo* at = first; at != nullptr && opened.size() < most; at = at->ai_next) {
    Socket made{socket(at->ai_family, at->ai_socktype | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    if (made.descriptor_ >= 0) tune(made.descriptor_, transport);
    error = made.descriptor_ < 0 ? errno : set_up(made.descriptor_, *at);
    if (error == 0) opened.push_back(std::move(made));
  }
  if (!opened.empty()) return opened;
  throw Failure{"cannot " + action + " " + endpoint.text() + ": " + std::strerror(error)};
}

Socket Socket::connect(const Endpoint& to, double timeout_seconds) {
  const auto set_up = [=](int descriptor, const addrinfo& address) {
    if (::connect(descriptor, address.ai_addr, address.ai_addrlen) == 0) return 0;
    return errno == EINPROGRESS ? finish_connecting(descriptor, timeout_seconds) : errno;
  };
  return std::move(open(to, Transport::stream, "connect to", 1, set_up).front());
}

std::vector<Socket> Socket::connect_datagrams(const Endpoint& to) {
  const auto set_up = [](int descriptor, const addrinfo& address) {
    return ::connect(descriptor, address.ai_addr, address.ai_addrlen) == 0 ? 0 : errno;
  };
  return open(to, Transport::datagram, "connect to", SIZE_MAX, set_up);
}

Socket Socket::listen(const Endpoint& at, Transport transport) {
  const bool is_stream = transport == Transport::stream;
  const auto set_up = [=](int descriptor, const addrinfo& address) {
    // For UDP it would let two servers share the port.
    if (is_stream) set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
    const bool listens = bind(descriptor, address.ai_addr, address.ai_addrlen) == 0 &&
                         (!is_stream || ::listen(descriptor, SOMAXCONN) == 0);
    return listens ? 0 : errno;
  };
  return std::move(open(at, transport, "listen on", 1, set_up).front());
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

std::optional<Socket::Arrival> Socket::receive_datagram(MutableBytes buffer) const {
  sockaddr_storage from{};
  socklen_t size = sizeof from;
  const ssize_t count = recvfrom(descriptor_, buffer.data(), buffer.size(), 0,
                                 reinterpret_cast<sockaddr*>(&from), &size);
  if (count >= 0) return Arrival{static_cast<std::size_t>(count), address_in(from, size)};
  return errno == ECONNREFUSED ? std::nullopt : std::optional{Arrival{}};
}

bool Socket::send_datagram(Bytes datagram, Bytes to) const {
  const sockaddr_storage storage = storage_of(to);
  const auto* const address = to.empty() ? nullptr : reinterpret_cast<const sockaddr*>(&storage);
  const ssize_t count = sendto(descriptor_, datagram.data(), datagram.size(), 0, address,
                               static_cast<socklen_t>(to.size()));
  return count >= 0 || errno != ECONNREFUSED;
}

Endpoint Socket::local() const { return endpoint_of(descriptor_, &getsockname); }

Endpoint Socket::peer() const { return endpoint_of(descriptor_, &getpeername); }

}  // namespace ferrule::tool
