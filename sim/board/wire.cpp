#include "sim/board/wire.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <span>

#include "sim/core/error.hpp"

namespace ferrule::sim {
namespace {

constexpr std::size_t chunk_size = 4096;

sockaddr_in loopback_address(const std::string& endpoint) {
  const std::size_t colon = endpoint.rfind(':');
  const char* const end = endpoint.data() + endpoint.size();
  sockaddr_in address{};
  std::uint16_t port = 0;
  if (colon == std::string::npos || std::from_chars(&endpoint[colon + 1], end, port).ptr != end ||
      port == 0 || inet_pton(AF_INET, endpoint.substr(0, colon).c_str(), &address.sin_addr) != 1) {
    throw Error{"the link must be given like 127.0.0.1:4433, not as " + endpoint};
  }
  if (ntohl(address.sin_addr.s_addr) >> IN_CLASSA_NSHIFT != IN_LOOPBACKNET) {
    throw Error{"the link must be a loopback address, not " + endpoint};
  }
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  return address;
}

}  // namespace

void StandardOutput::send(std::uint8_t byte) {
  std::putchar(byte);
  if (byte == '\n') flush();
}

void StandardOutput::flush() {
  if (std::fflush(stdout) != 0) throw Error{"cannot write to standard output"};
}

Socket::Socket(const std::string& endpoint, std::chrono::seconds patience) : patience_{patience} {
  const sockaddr_in address = loopback_address(endpoint);
  descriptor_ = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    const std::string reason = std::strerror(errno);
    close(descriptor_);
    throw Error{"cannot connect the link to " + endpoint + ": " + reason};
  }
  const int on = 1;
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

Socket::~Socket() { close(descriptor_); }

void Socket::send(std::uint8_t byte) {
  idle_polls_ = 0;
  waited_ = {};
  output_.push_back(byte);
  if (output_.size() == chunk_size) flush();
}

void Socket::flush() {
  // As on a real line, what is sent to a peer that has gone is lost.
  for (std::span rest{output_}; !rest.empty();) {
    const ssize_t sent = ::send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent <= 0) break;
    rest = rest.subspan(static_cast<std::size_t>(sent));
  }
  output_.clear();
}

bool Socket::has_input() {
  // Firmware reads the status once before each byte that it sends. More often, and it is waiting.
  if (input_.empty() && ++idle_polls_ > 2) {
    flush();
    if (!ended_) wait_for_input();
  }
  return !input_.empty();
}

std::uint8_t Socket::receive() {
  const std::uint8_t byte = input_.front();
  input_.pop_front();
  idle_polls_ = 0;
  return byte;
}

// Sleeping here keeps a polling loop from using up the host's processor and the instruction limit.
void Socket::wait_for_input() {
  constexpr std::chrono::milliseconds nap{1};
  pollfd request{descriptor_, POLLIN, 0};
  if (poll(&request, 1, nap.count()) <= 0) {
    waited_ += nap;
    if (waited_ > patience_) throw Error{"the link's peer has been silent for too long"};
    return;
  }
  waited_ = {};
  std::uint8_t chunk[chunk_size];
  const ssize_t size = recv(descriptor_, chunk, sizeof chunk, 0);
  ended_ = size <= 0;
  if (!ended_) input_.assign(chunk, chunk + size);
}

}  // namespace ferrule::sim
