// The extensions that mean the same in every version: ALPN, the two limits on records, and
// Connection ID.
#pragma once

#include "tls/handshake/handshake.hpp"

namespace ferrule::tls::detail {

// The max_fragment_length to ask for. Zero if there is no need, or none is small enough.
std::uint8_t fragment_code_for(std::size_t limit);

// The client's side. It makes its connection ID first, and reads the answers once it knows that
// they were asked for.
Status make_connection_id(Handshake& handshake);
void offer_terms(Writer& writer, const Handshake& handshake, bool offers_13);
Status take_connection_id(Handshake& handshake, const Extensions& answers);
Status take_terms(Handshake& handshake, const Extensions& answers);

// The server's side.
class TermsAnswer {
 public:
  Status choose(Handshake& handshake, const ClientHello& hello);
  void write(Writer& writer, const Handshake& handshake) const;

 private:
  std::uint8_t fragment_code_ = 0;
  bool has_record_limit_ = false;
};
void answer_connection_id(Writer& writer, const Handshake& handshake);

}  // namespace ferrule::tls::detail
