// The two rows of any AEAD. `Aead` has Key, key_size, nonce_size, tag_size, seal and open.
#pragma once

#include "firmware/apps/bench/inputs.hpp"
#include "firmware/apps/bench/row.hpp"

namespace ferrule::app::bench {

template <class Aead>
struct AeadMessage {
  explicit AeadMessage(Route route) : key{Buffer<Aead::key_size>{Input::key}, route} {}

  Status seal() { return Aead::seal(key, nonce, associated_data, plaintext, ciphertext, tag); }
  Status open() { return Aead::open(key, nonce, associated_data, ciphertext, tag, plaintext); }
  Status expect(std::uint32_t sum) const { return Checksum{}.add(ciphertext).add(tag).expect(sum); }

  const typename Aead::Key key;
  const Buffer<Aead::nonce_size> nonce{Input::nonce};
  const Buffer<associated_data_size> associated_data{Input::associated_data};
  Buffer<message_size> plaintext{Input::message};
  Buffer<message_size> ciphertext;
  Buffer<Aead::tag_size> tag;
};

template <class Aead>
Status aead_seal(Meter& meter, std::uint32_t expected) {
  AeadMessage<Aead> message{meter.route()};
  FERRULE_TRY(meter.time([&] { return message.seal(); }));
  return message.expect(expected);
}

// `expected` is that of sealing.
template <class Aead>
Status aead_open(Meter& meter, std::uint32_t expected) {
  AeadMessage<Aead> message{meter.route()};
  FERRULE_TRY(message.seal());
  FERRULE_TRY(message.expect(expected));
  message.plaintext = {};
  FERRULE_TRY(meter.time([&] { return message.open(); }));
  const bool is_back = message.plaintext == Buffer<message_size>{Input::message};
  return is_back ? Status::ok : Status::self_test_failed;
}

}  // namespace ferrule::app::bench
