// What a serial port is joined to.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace ferrule::sim {

// This one leads nowhere.
class Wire {
 public:
  Wire() = default;
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  virtual ~Wire() = default;

  virtual void send(std::uint8_t /*byte*/) {}
  virtual void flush() {}
  virtual bool has_input() { return false; }
  // Only after has_input().
  virtual std::uint8_t receive() { return 0; }
  // There is a peer, or input left from one.
  virtual bool has_carrier() const { return false; }
};

class StandardOutput final : public Wire {
 public:
  void send(std::uint8_t byte) override;
  void flush() override;
};

// A server on this machine.
class Socket : public Wire {
 public:
  ~Socket() override;

  void send(std::uint8_t byte) final;
  bool has_input() final;
  std::uint8_t receive() final;
  bool has_carrier() const final { return !ended_ || !input_.empty(); }

 protected:
  // Throws Error unless `endpoint` is ADDRESS:PORT, with a loopback IPv4 address, and answers.
  // Later, a peer that leaves the firmware waiting for `patience` is an Error too.
  Socket(int type, const std::string& endpoint, std::chrono::seconds patience);

  int descriptor_ = -1;
  std::vector<std::uint8_t> output_;
  std::deque<std::uint8_t> input_;
  bool ended_ = false;

 private:
  virtual void put(std::uint8_t byte) = 0;
  // The socket has input, or an error.
  virtual void fetch() = 0;
  void wait_for_input();

  std::chrono::milliseconds patience_;
  std::chrono::milliseconds waited_{0};
  unsigned idle_polls_ = 0;
};

class TcpSocket final : public Socket {
 public:
  TcpSocket(const std::string& endpoint, std::chrono::seconds patience);

  void flush() override;

 private:
  void put(std::uint8_t byte) override;
  void fetch() override;
};

// Each SLIP frame on the wire (RFC 1055) is the payload of one datagram. The carrier is lost when
// the port refuses one.
class UdpSocket final : public Socket {
 public:
  UdpSocket(const std::string& endpoint, std::chrono::seconds patience);

 private:
  void put(std::uint8_t byte) override;
  void fetch() override;

  bool is_escaped_ = false;
};

}  // namespace ferrule::sim
