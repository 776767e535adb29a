// RFC 2202 and RFC 4231, and NIST's HMACVS.
#include "ferrule/crypto/hmac.hpp"

#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {
namespace {

// `expected` may be truncated.
void expect_tag(const HashAlgorithm& algorithm, const Case& known, Bytes expected) {
  const Buffer key = known.bytes("Key");
  const Buffer text = known.bytes("Msg");
  Buffer tag(algorithm.digest_size);
  expect_ok(hmac(algorithm, key, text, tag));
  if (expected.size() < tag.size()) tag.resize(expected.size());
  expect_equal(tag, expected, "the tag");

  Hmac stream{algorithm, key};
  stream.update(text);
  expect_ok(stream.verify(expected));
}

}  // namespace

// The hash is the end of the file's name, as in rfc-4231-sha256.txt.
void hmac_rfc(VectorFile& file) {
  const std::string_view stem = file.name().substr(0, file.name().rfind('.'));
  file.run(read_rsp(file), [&](const Case& known) {
    const HashAlgorithm& algorithm = hash_named(stem.substr(stem.rfind('-') + 1));
    expect_tag(algorithm, known, known.bytes("MD", algorithm.digest_size));
  });
}

// The heading gives the digest's size, and so the hash.
void hmac_cavp(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const std::size_t bits = 8 * known.number("L");
    const HashAlgorithm& algorithm = hash_named("SHA-" + std::to_string(bits == 160 ? 1 : bits));
    expect_tag(algorithm, known, known.bytes("Mac", known.number("Tlen")));
  });
}

}  // namespace ferrule::conformance
