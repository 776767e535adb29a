// Receives the peer's Certificate and CertificateVerify (RFC 8446, 4.4.2 and 4.4.3).
#pragma once

#include "ferrule/tls/client.hpp"
#include "tls/v13/handshake.hpp"

namespace ferrule::tls::detail {

// The chain passes through one certificate at a time, so it may be larger than any buffer. This
// uses all of the handshake's unused scratch while it lives.
class PeerAuthentication {
 public:
  PeerAuthentication(Handshake& handshake, const pki::ChainPolicy& policy, pki::PeerName name,
                     CertificateObserver observer);

  // Status::ok only when the chain leads to an anchor and its key has signed this handshake.
  Status poll();

 private:
  using State = Status (PeerAuthentication::*)();

  Status read_list_header();
  Status read_entry_size();
  Status read_certificate();
  Status skip_certificate();
  Status read_entry_extensions();
  Status verify_chain();
  Status read_signature();
  Status verify_signature();

  Result<std::uint32_t> read_number(std::size_t size);
  Status chain_status(Status status);

  Handshake& handshake_;
  pki::SignatureSchemes schemes_;
  CertificateObserver observer_;
  State state_ = &PeerAuthentication::read_list_header;
  std::size_t position_ = 0;
  std::size_t entry_left_ = 0;
  pki::ChainVerifier chain_;
  std::optional<Task> signature_check_;
};

}  // namespace ferrule::tls::detail
