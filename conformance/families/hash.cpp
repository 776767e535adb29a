// NIST's SHAVS and SHA3VS, and other files of digests. The file's name mostly gives the hash.
#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "ferrule/crypto/shake.hpp"

namespace ferrule::conformance {
namespace {

const HashAlgorithm& hash_of(const VectorFile& file) {
  const std::string_view name = file.name();
  if (name.starts_with("rfc-1321")) return legacy::md5;
  if (name.starts_with("oscca")) return sm3;
  return hash_named(name.substr(0, name.find_first_of("SLM", 1)));  // ShortMsg, LongMsg or Monte.
}

Buffer message_of(const Case& known) {
  if (!known.has("Len")) return known.bytes("Msg");
  const std::size_t bits = known.number("Len");
  if (bits % 8 != 0) throw Skip{"messages are whole bytes"};
  return bits == 0 ? Buffer{} : known.bytes("Msg", bits / 8);
}

void expect_digest(const HashAlgorithm& algorithm, Bytes text, Bytes expected) {
  expect_equal(digest_of(algorithm, text), expected, "the digest");

  Hash stream{algorithm};
  stream.update(text.first(text.size() / 3));
  stream.update(text.subspan(text.size() / 3));
  Buffer digest(algorithm.digest_size);
  expect_ok(stream.finish(digest));
  expect_equal(digest, expected, "the digest of the stream");
}

Buffer shake_of(const VectorFile& file, Bytes text, std::size_t size) {
  Buffer output(size);
  expect_ok((file.name().starts_with("SHAKE128") ? shake128 : shake256)(text, output, {}));
  return output;
}

// OpenSSL's stanzas give a value as hex or as quoted text.
Buffer hex_or_quoted(const Case& known, std::string_view name) {
  const std::string_view value = known.text(name);
  if (value.size() < 2 || value.front() != '"' || value.back() != '"') return known.bytes(name);
  return {value.begin() + 1, value.end() - 1};
}

}  // namespace

void hash_messages(VectorFile& file) {
  file.run(read_rsp(file), [&](const Case& known) {
    expect_digest(hash_of(file), message_of(known), known.bytes("MD"));
  });
}

void ascon_hash_answers(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    expect_digest(ascon_hash256, known.bytes("Msg"), known.bytes("MD"));
  });
}

void hash_stanzas(VectorFile& file) {
  file.run(read_rsp(file, {"Title"}), [](const Case& known) {
    expect_digest(hash_named(known.text("Digest")), hex_or_quoted(known, "Input"),
                  known.bytes("Output"));
  });
}

void hmac_stanzas(VectorFile& file) {
  file.run(read_rsp(file, {"Title"}), [](const Case& known) {
    const HashAlgorithm& algorithm = hash_named(known.text("Algorithm"));
    Buffer tag(algorithm.digest_size);
    expect_ok(hmac(algorithm, hex_or_quoted(known, "Key"), hex_or_quoted(known, "Input"), tag));
    expect_equal(tag, known.bytes("Output"), "the tag");
  });
}

void shake_messages(VectorFile& file) {
  file.run(read_rsp(file), [&](const Case& known) {
    const std::size_t bits = known.number("Outputlen");
    if (bits % 8 != 0) throw Skip{"outputs are whole bytes"};
    expect_equal(shake_of(file, message_of(known), bits / 8), known.bytes("Output"), "the output");
  });
}

// SHA3VS, 6.3.3: an output's first 16 bytes are the next message, and its last two set the next
// length.
void shake_monte_carlo(VectorFile& file) {
  Buffer output;
  std::size_t size = 0;
  file.run(read_rsp(file, {"Msg"}), [&](const Case& known) {
    const std::size_t least = (known.number("Minimum Output Length (bits)") + 7) / 8;
    const std::size_t most = known.number("Maximum Output Length (bits)") / 8;
    if (least < 2 || most < least) fail("the output lengths are not a range of two bytes or more");
    if (known.number("COUNT") == 0) output = known.bytes("Msg"), size = most;
    if (size == 0) fail("the chain does not start at COUNT = 0");
    for (int round = 0; round < 1000; ++round) {
      output.resize(16);
      output = shake_of(file, output, size);
      size = least + (output[size - 2] * 256U + output[size - 1]) % (most - least + 1);
    }
    expect_equal(output, known.bytes("Output"), "the output");
  });
}

// SHAVS, 6.4: each digest is of the last three, or for SHA-3 of the last one. Each case goes on
// from the one before.
void hash_monte_carlo(VectorFile& file) {
  Buffer digest;
  file.run(read_rsp(file, {"Seed"}), [&](const Case& known) {
    const HashAlgorithm& algorithm = hash_of(file);
    if (known.number("COUNT") == 0) digest = known.bytes("Seed", algorithm.digest_size);
    if (digest.empty()) fail("the chain does not start at COUNT = 0");
    Buffer window;
    for (int round = file.name().starts_with("SHA3_") ? -1 : -3; round < 1000; ++round) {
      if (round >= 0) {
        digest = digest_of(algorithm, window);
        window.erase(window.begin(), window.begin() + algorithm.digest_size);
      }
      window.insert(window.end(), digest.begin(), digest.end());
    }
    expect_equal(digest, known.bytes("MD"), "the digest");
  });
}

}  // namespace ferrule::conformance
