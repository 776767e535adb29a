// Turns handshake fragments, which may be lost, repeated, overlapping or out of order, into the
// messages' bytes in order, framed as TLS has them (RFC 9147, 5.5).
#pragma once

#include "tls/dtls/framing.hpp"

namespace ferrule::tls::detail {

class Reassembly {
 public:
  enum class Fate : std::uint8_t { taken, repeated, dropped };

  // `memory` holds the fragments that come early.
  explicit Reassembly(MutableBytes memory) : memory_{memory} {}

  void start_numbers_at(std::uint16_t number) { next_number_ = number; }
  std::uint16_t next_number() const { return next_number_; }

  // Only after next() has given nothing. The bytes last until it does so again. Fragments of any
  // but the present epoch can only be repeats.
  Fate add(const Fragment& fragment, bool is_of_present_epoch);
  // The next bytes, which last until the next call; empty if they have not arrived.
  Bytes next();
  // For a change of epoch.
  void drop_early_fragments() { stale_ = true; }

 private:
  bool is_old(const Fragment& fragment) const;
  bool take(const Fragment& fragment);
  Fate keep(const Fragment& fragment);
  void drop_used_fragments();

  MutableBytes memory_;
  std::size_t used_ = 0;
  Bytes body_due_;
  std::uint32_t given_ = 0;  // Of the present message's body.
  std::uint16_t next_number_ = 0;
  bool has_begun_ = false;
  bool is_header_due_ = false;
  bool stale_ = false;
  std::array<std::uint8_t, message_header_size> header_{};
};

}  // namespace ferrule::tls::detail
