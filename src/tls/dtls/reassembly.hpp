// Turns handshake fragments, which may be lost, repeated, overlapping or out of order, into the
// messages' bytes in order, framed as TLS has them (RFC 9147, 5.5).
#pragma once

#include "tls/dtls/framing.hpp"
#include "tls/message/message_stream.hpp"

namespace ferrule::tls::detail {

class Reassembly {
 public:
  enum class Fate : std::uint8_t { taken, repeated, dropped };
  // Each fragment is compared with all that are kept. More are dropped, and come again.
  static constexpr std::size_t max_early_fragments = 64;

  // `memory` holds the fragments that come early, after keep_early_fragments(). Only firmware that
  // calls that links the code for it.
  void start(const MutableBytes& memory) { memory_ = memory; }
  void keep_early_fragments();

  void start_numbers_at(std::uint16_t number) { next_number_ = number; }
  std::uint16_t next_number() const { return next_number_; }

  // Only after feed() has given nothing. The bytes last until it does so again. Fragments of any
  // but the present epoch can only be repeats.
  Fate add(const Fragment& fragment, bool is_of_present_epoch);
  // Passes on the next bytes, which last until the next call. False if they have not arrived.
  bool feed(MessageStream& messages);
  // For a change of epoch.
  void drop_early_fragments() { stale_ = true; }

 private:
  bool is_old(const Fragment& fragment) const;
  bool take(const Fragment& fragment);
  static Fate keep(Reassembly& self, const Fragment& fragment);
  static void recall(Reassembly& self);

  bool has_begun_ = false;
  bool is_header_due_ = false;
  bool stale_ = false;
  bool has_moved_on_ = false;  // Since the kept fragments were last looked through.
  std::uint16_t next_number_ = 0;
  MessageHeader header_;
  Bytes body_due_;
  std::uint32_t given_ = 0;  // Of the present message's body.

  MutableBytes memory_;
  std::size_t used_ = 0;
  Fate (*keep_)(Reassembly&, const Fragment&) = nullptr;
  void (*recall_)(Reassembly&) = nullptr;
};

}  // namespace ferrule::tls::detail
