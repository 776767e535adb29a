// TCP sockets that never block once they are set up. Errors in the set-up are thrown as Failure.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "ferrule/base/bytes.hpp"

namespace ferrule::tool {

struct Endpoint {
  // HOST:PORT, with an IPv6 address in brackets. Throws UsageError.
  static Endpoint parse(const std::string& text);
  std::string text() const;

  std::string host;
  std::string port;
};

class Socket {
 public:
  static Socket connect(const Endpoint& to, double timeout_seconds);
  static Socket listen(const Endpoint& at);

  Socket(Socket&& other) noexcept : descriptor_{std::exchange(other.descriptor_, -1)} {}
  Socket& operator=(Socket&&) = delete;
  ~Socket();

  // None if no client is waiting, or none can be taken now.
  std::optional<Socket> accept() const;

  // The count, which is zero if the call would have to wait; none if the stream has ended.
  std::optional<std::size_t> send(Bytes data) const;
  std::optional<std::size_t> receive(MutableBytes buffer) const;
  void stop_sending() const;

  int descriptor() const { return descriptor_; }
  Endpoint local() const;
  Endpoint peer() const;

 private:
  explicit Socket(int descriptor) : descriptor_{descriptor} {}

  template <class SetUp>
  static Socket open(const Endpoint& endpoint, const std::string& action, SetUp set_up);

  int descriptor_;
};

}  // namespace ferrule::tool
