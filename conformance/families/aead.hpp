// The checks that suit any AEAD.
#pragma once

#include "conformance/case.hpp"

namespace ferrule::conformance {

struct SealedMessage {
  Buffer nonce, associated_data, ciphertext, tag;
};

template <auto Seal, class Key>
void expect_sealing(const Key& key, Bytes plaintext, const SealedMessage& sealed) {
  Buffer ciphertext(plaintext.size());
  Buffer tag(sealed.tag.size());
  expect_ok(Seal(key, sealed.nonce, sealed.associated_data, plaintext, ciphertext, tag));
  expect_equal(ciphertext, sealed.ciphertext, "the ciphertext");
  expect_equal(tag, sealed.tag, "the tag");
}

// A forgery has no `plaintext`: it must be refused, and leave only zeros.
template <auto Open, class Key>
void expect_opening(const Key& key, const SealedMessage& sealed, const Buffer* plaintext) {
  Buffer output(sealed.ciphertext.size(), 0xff);
  expect_verdict(
      Open(key, sealed.nonce, sealed.associated_data, sealed.ciphertext, sealed.tag, output),
      plaintext != nullptr, {Status::tag_mismatch});
  expect_equal(output, plaintext != nullptr ? *plaintext : Buffer(output.size()), "the plaintext");
}

}  // namespace ferrule::conformance
