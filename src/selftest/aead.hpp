// The known-answer test of any AEAD.
#pragma once

#include "selftest/known_answer.hpp"

namespace ferrule::selftest {

struct AeadAnswer {
  Bytes nonce, associated_data, plaintext, ciphertext;
  const std::array<std::uint8_t, 16>& tag;
};

// Seals, opens, and tries a wrong tag. `output` has room for the message.
template <auto Seal, auto Open, class Key>
Status check_aead(const Key& key, const AeadAnswer& known, MutableBytes output) {
  std::array<std::uint8_t, 16> tag{};
  FERRULE_TRY(Seal(key, known.nonce, known.associated_data, known.plaintext, output, tag));
  FERRULE_TRY(expect(output, known.ciphertext));
  FERRULE_TRY(expect(tag, known.tag));

  const auto open = [&](Bytes claimed) {
    return Open(key, known.nonce, known.associated_data, known.ciphertext, claimed, output);
  };
  FERRULE_TRY(expect_acceptance(open(known.tag), Status::tag_mismatch));
  FERRULE_TRY(expect(output, known.plaintext));
  return expect_refusal(open(spoilt(known.tag)), Status::tag_mismatch);
}

}  // namespace ferrule::selftest
