// Jobs of CCM and key wrap.
#pragma once

#include "ferrule/job/cipher_jobs.hpp"

namespace ferrule::job {

// SP 800-38C. `Message` is Sealing or Opening. The nonce has 7 to 13 bytes, the tag an even number,
// and the input's length fits in the bytes that the nonce leaves.
template <class Cipher, class Message>
struct Ccm {
  static constexpr JobKind kind = Cipher::ccm;
  Route route;
  const CipherKey& key;
  Message& message;
};

// SP 800-38F: KW, or KWP if `padded`. The output is exactly as long as the wrapped key, or as the
// input less 8 bytes, and may start where the input does.
template <class Cipher, Direction>
struct KeyWrap {
  static constexpr JobKind kind = Cipher::key_wrap;
  Route route;
  const CipherKey& key;
  bool padded;
  Bytes input;
  MutableBytes output;
  // Set by unwrapping. It stays zero for an input that was altered; the API then wipes the output.
  std::size_t unwrapped_size = 0;
};

}  // namespace ferrule::job
