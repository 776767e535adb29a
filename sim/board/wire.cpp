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
#include <utility>

#include "sim/core/error.hpp"

namespace ferrule::sim {
namespace {

constexpr std::size_t chunk_size = 4096;
constexpr std::size_t max_datagram_size = 65507;
constexpr std::uint8_t slip_end = 0xc0, slip_escape = 0xdb;
constexpr std::uint8_t slip_escaped_end = 0xdc, slip_escaped_escape = 0xdd;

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

Socket::Socket(int type, const std::string& endpoint, std::chrono::seconds patience)
    : patience_{patience} {
  const sockaddr_in address = loopback_address(endpoint);
  descriptor_ = socket(AF_INET, type, 0);
  if (connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    const std::string reason = std::strerror(errno);
    close(descriptor_);
    throw Error{"cannot connect the link to " + endpoint + ": " + reason};
  }
}

Socket::~Socket() { close(descriptor_); }

void Socket::send(std::uint8_t byte) {
  idle_polls_ = 0;
  waited_ = {};
  put(byte);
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
  fetch();
}

TcpSocket::TcpSocket(const std::string& endpoint, std::chrono::seconds patience)
    : Socket{SOCK_STREAM, endpoint, patience} {
  const int on = 1;
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

void TcpSocket::put(std::uint8_t byte) {
  output_.push_back(byte);
  if (output_.size() == chunk_size) flush();
}

void TcpSocket::flush() {
  // As on a real line, what is sent to a peer that has gone is lost.
  for (std::span rest{output_}; !rest.empty();) {
    const ssize_t sent = ::send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent <= 0) break;
    rest = rest.subspan(static_cast<std::size_t>(sent));
  }
  output_.clear();
}

void TcpSocket::fetch() {
  std::uint8_t chunk[chunk_size];
  const ssize_t size = recv(descriptor_, chunk, sizeof chunk, 0);
  ended_ = size <= 0;
  if (!ended_) input_.assign(chunk, chunk + size);
}

UdpSocket::UdpSocket(const std::string& endpoint, std::chrono::seconds patience)
    : Socket{SOCK_DGRAM, endpoint, patience} {}

void UdpSocket::put(std::uint8_t byte) {
  if (std::exchange(is_escaped_, false)) {
    if (byte != slip_escaped_end && byte != slip_escaped_escape) {
      throw Error{"the firmware sent a bad SLIP escape"};
    }
    output_.push_back(byte == slip_escaped_end ? slip_end : slip_escape);
  } else if (byte == slip_escape) {
    is_escaped_ = true;
  } else if (byte != slip_end) {
    output_.push_back(byte);
  } else if (!output_.empty()) {
    // One that cannot be sent is lost, as any datagram may be.
    ::send(descriptor_, output_.data(), output_.size(), 0);
    output_.clear();
  }
  if (output_.size() > max_datagram_size) throw Error{"the firmware's SLIP frame is too long"};
}

void UdpSocket::fetch() {
  std::vector<std::uint8_t> datagram(max_datagram_size);
  ssize_t size = recv(descriptor_, datagram.data(), datagram.size(), MSG_DONTWAIT);
  // A refusal is reported ahead of what the peer sent before it went.
  if (size < 0) size = recv(descriptor_, datagram.data(), datagram.size(), MSG_DONTWAIT);
  ended_ = size < 0;
  if (ended_) return;
  for (const std::uint8_t byte : std::span{datagram}.first(static_cast<std::size_t>(size))) {
    if (byte == slip_end || byte == slip_escape) {
      input_.push_back(slip_escape);
      input_.push_back(byte == slip_end ? slip_escaped_end : slip_escaped_escape);
    } else {
      input_.push_back(byte);
    }
  }
  input_.push_back(slip_end);
}

}  // namespace ferrule::sim
