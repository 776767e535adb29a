// One end of a connection, driven through the public API as an application would, and held to the
// promises of connection.hpp.
#pragma once

#include <memory>

#include "ferrule/tls/listener.hpp"
#include "fuzz/framer.hpp"

namespace ferrule::fuzz {

class Endpoint {
 public:
  Endpoint(const Setup& setup, bool is_client, Bytes saved_session);
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;
  ~Endpoint();

  void undergo(const Event& event);

  Protection protection() const;
  bool has_data() const { return has_data_; }
  Buffer saved_session() const { return buffer_of(store_.saved()); }

  std::vector<Buffer> sent;

 private:
  void act(const Event& event);
  void receive(Bytes bytes);
  void listen(Bytes datagram);
  void settle();
  void check_end_of_handshake();
  tls::DatagramBuffers buffers() { return {receive_, send_, scratch_, flight_, reordering_}; }

  const Setup& setup_;
  Framer framer_;
  Buffer receive_, send_, scratch_, flight_, reordering_, session_memory_;
  tls::SessionStore store_;
  Buffer address_{1};
  tls::Milliseconds now_ = UINT32_MAX - 2000;  // It soon wraps.
  unsigned signatures_before_;
  bool is_stalled_ = false, has_data_ = false, is_scratch_free_ = false;

  std::vector<tls::HelloAssembly> assemblies_;
  std::unique_ptr<tls::Listener> listener_;
  std::shared_ptr<tls::Connection> connection_;
  tls::DatagramConnection* datagrams_ = nullptr;
  const tls::ClientDetails* client_ = nullptr;
};

}  // namespace ferrule::fuzz
