// Hashes, HMAC and HKDF against OpenSSL.
#include "ferrule/crypto/hkdf.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "support/reference.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr std::array hashes{&sha224,     &sha256,      &sha384,      &sha512,   &sha512_224,
                            &sha512_256, &sha3_224,    &sha3_256,    &sha3_384, &sha3_512,
                            &sm3,        &legacy::md5, &legacy::sha1};

template <class Stream>
Buffer finish_in_pieces(Stream& stream, Bytes message, Seeded& seeded, std::size_t digest_size) {
  seeded.split(message, [&](Bytes piece) { stream.update(piece); });
  Buffer digest(digest_size);
  CHECK_OK(stream.finish(digest));
  return digest;
}

}  // namespace

TEST_CASE("each hash matches OpenSSL whole, in pieces, and when reused") {
  Seeded seeded{1};
  for (const HashAlgorithm* algorithm : hashes) {
    Hash running{*algorithm};
    for (std::size_t size = 0; size < 300; ++size) {
      const Buffer message = seeded.bytes(size);
      const Buffer expected = reference::hash(algorithm->name, message);
      Buffer digest(algorithm->digest_size);
      CHECK_OK(hash(*algorithm, message, digest));
      CHECK(digest == expected);
      CHECK(finish_in_pieces(running, message, seeded, digest.size()) == expected);
    }
  }
}

TEST_CASE("a copy of a running hash goes its own way") {
  Seeded seeded{2};
  Hash original{sha256};
  original.update(bytes_of("ab"));
  Hash copy = original;
  CHECK(finish_in_pieces(copy, bytes_of("c"), seeded, 32) ==
        reference::hash("sha256", bytes_of("abc")));
  CHECK(finish_in_pieces(original, bytes_of("d"), seeded, 32) ==
        reference::hash("sha256", bytes_of("abd")));
}

TEST_CASE("a digest buffer that is too small loses nothing") {
  Hash running{sha384};
  running.update(bytes_of("abc"));
  Buffer small(47, 0xee), digest(48);
  CHECK(running.finish(small) == Status::output_too_small);
  CHECK(hash(sha384, {}, small) == Status::output_too_small);
  CHECK(small == Buffer(47, 0xee));
  CHECK_OK(running.finish(digest));
  CHECK(digest == reference::hash("sha384", bytes_of("abc")));
}

TEST_CASE("HMAC matches OpenSSL for keys shorter and longer than a block") {
  Seeded seeded{3};
  for (const HashAlgorithm* algorithm : hashes) {
    for (std::size_t key_size = 0; key_size < 150; ++key_size) {
      const Buffer key = seeded.bytes(key_size), message = seeded.bytes(seeded.below(200));
      const Buffer expected = reference::hmac(algorithm->name, key, message);
      Buffer tag(algorithm->digest_size);
      CHECK_OK(hmac(*algorithm, key, message, tag));
      CHECK(tag == expected);

      Hmac running{*algorithm, key};
      CHECK(finish_in_pieces(running, message, seeded, tag.size()) == expected);
      running.update(message);
      CHECK_OK(running.verify(expected));
    }
  }
}

TEST_CASE("HMAC verification refuses a wrong tag and a very short one") {
  const Bytes key = bytes_of("key"), message = bytes_of("message");
  Buffer tag = reference::hmac("sha256", key, message);
  CHECK_OK(hmac_verify(sha256, key, message, Bytes{tag}.first(10)));
  CHECK(hmac_verify(sha256, key, message, Bytes{tag}.first(9)) == Status::wrong_tag_size);
  CHECK(hmac_verify(sha256, key, message, Buffer(33)) == Status::wrong_tag_size);
  CHECK(Hmac{sha256, key}.verify({}) == Status::wrong_tag_size);
  CHECK(Hmac{sha256, key}.verify(tag) == Status::tag_mismatch);
  tag.back() ^= 1;
  CHECK(hmac_verify(sha256, key, message, tag) == Status::tag_mismatch);
}

TEST_CASE("HKDF matches OpenSSL up to its longest output") {
  Seeded seeded{4};
  for (const HashAlgorithm* algorithm : hashes) {
    const std::size_t digest = algorithm->digest_size;
    for (const std::size_t size : {std::size_t{1}, digest, digest + 1, 255 * digest}) {
      const Buffer salt = seeded.bytes(size % 3 * 70), secret = seeded.bytes(22);
      const Buffer info = seeded.bytes(seeded.below(90));
      Buffer output(size);
      CHECK_OK(hkdf(*algorithm, salt, secret, info, output));
      CHECK(output == reference::hkdf(algorithm->name, salt, secret, info, size));
    }
  }
}

TEST_CASE("HKDF names what is wrong with its arguments") {
  Buffer key(32), output(255 * 32 + 1);
  CHECK(hkdf_expand(sha256, key, {}, output) == Status::output_too_long);
  CHECK(hkdf_expand(sha384, key, {}, MutableBytes{output}.first(1)) == Status::wrong_key_size);
  CHECK(hkdf_expand(sha256, key, {}, key) == Status::buffers_overlap);
}
