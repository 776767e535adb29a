// The known-answer test of any hash.
#pragma once

#include "ferrule/crypto/hash.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {

// NIST's examples for FIPS 180-4: messages whose padding takes a second block.
inline constexpr char message_448[] = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
inline constexpr char message_896[] =
    "abcdefghbcdefghicdefghijdefghijkefghijklfghijklmghijklmn"
    "hijklmnoijklmnopjklmnopqklmnopqrlmnopqrsmnopqrstnopqrstu";

// One call and a stream are different jobs, so both are tried.
inline Status check_hash(Route route, const HashAlgorithm& algorithm, Bytes abc_digest,
                         std::string_view text, Bytes text_digest) {
  std::array<std::uint8_t, max_digest_size> digest{};
  FERRULE_TRY(hash(algorithm, bytes_of("abc"), digest, route));
  FERRULE_TRY(expect(digest, abc_digest));

  constexpr std::size_t split = 13;
  Hash stream{algorithm, route};
  stream.update(bytes_of(text).first(split));
  stream.update(bytes_of(text).subspan(split));
  FERRULE_TRY(stream.finish(digest));
  return expect(digest, text_digest);
}

}  // namespace ferrule::selftest
