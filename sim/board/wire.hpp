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

// A TCP connection to a server on this machine.
class Socket final : public Wire {
 public:
  // Throws Error unless `endpoint` is ADDRESS:PORT, with a loopback IPv4 address, and answers.
  // Later, a peer that leaves the firmware waiting for `patience` is an Error too.
  Socket(const std::string& endpoint, std::chrono::seconds patience);
  ~Socket() override;

  void send(std::uint8_t byte) override;
  void flush() override;
  bool has_input() override;
  std::uint8_t receive() override;
  bool has_carrier() const override { return !ended_ || !input_.empty(); }

 private:
  void wait_for_input();

  int descriptor_ = -1;
  std::chrono::milliseconds patience_;
  std::chrono::milliseconds waited_{0};
  std::vector<std::uint8_t> output_;
  std::deque<std::uint8_t> input_;
  unsigned idle_polls_ = 0;
  bool ended_ = false;
};

}  // namespace ferrule::sim
