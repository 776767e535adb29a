// A client's connection, from the handshake to the close: sends standard input and prints the
// reply.
#pragma once

#include "tool/session_file.hpp"
#include "tool/tls_link.hpp"
#include "tool/tls_options.hpp"
#include "tool/waiting.hpp"

namespace ferrule::tool {

class Conversation {
 public:
  // `sessions` may be null.
  Conversation(Link& link, tls::Connection& client, const TlsOptions& options, double idle_seconds,
               SessionFile* sessions);

  // Returns when the connection is established or has failed. It reads no input.
  void shake_hands();
  // The rest. Throws Failure if the connection fails, or did.
  void talk();

 private:
  // In DTLS, data that overtook the client's last flight would be lost, so that settles first.
  enum class Phase { handshake, settling, sending, listening, closing, closed };

  void step();
  void enter(Phase phase, Clock::time_point deadline);
  bool exchange_data();
  void wait(const tls::Events& events);
  bool awaits_ticket() const;
  void pass_deadline();
  void finish();

  Link& link_;
  tls::Connection& client_;
  SessionFile* sessions_;
  bool is_datagram_;
  double idle_seconds_;
  Phase phase_ = Phase::handshake;
  Clock::time_point deadline_, ticket_deadline_{}, next_write_{};
  bool has_chosen_to_close_ = false;
  InputFile input_{"-"};
  std::array<std::uint8_t, 16384> input_buffer_{};
  Bytes unsent_;
};

}  // namespace ferrule::tool
