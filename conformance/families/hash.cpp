// NIST's SHAVS. The file's name gives the hash.
#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {
namespace {

const HashAlgorithm& hash_of(const VectorFile& file) {
  const std::string_view name = file.name();
  return hash_named(name.substr(0, name.find_first_of("SLM", 1)));  // ShortMsg, LongMsg or Monte.
}

}  // namespace

void hash_messages(VectorFile& file) {
  file.run(read_rsp(file), [&](const Case& known) {
    const HashAlgorithm& algorithm = hash_of(file);
    const std::size_t bits = known.number("Len");
    if (bits % 8 != 0) throw Skip{"messages are whole bytes"};
    const Buffer text = bits == 0 ? Buffer{} : known.bytes("Msg", bits / 8);
    expect_equal(digest_of(algorithm, text), known.bytes("MD"), "the digest");

    Hash stream{algorithm};
    stream.update(Bytes{text}.first(text.size() / 3));
    stream.update(Bytes{text}.subspan(text.size() / 3));
    Buffer digest(algorithm.digest_size);
    expect_ok(stream.finish(digest));
    expect_equal(digest, known.bytes("MD"), "the digest of the stream");
  });
}

// SHAVS, 6.4: each digest is of the last three, and each case goes on from the one before.
void hash_monte_carlo(VectorFile& file) {
  Buffer digest;
  file.run(read_rsp(file, {"Seed"}), [&](const Case& known) {
    const HashAlgorithm& algorithm = hash_of(file);
    if (known.number("COUNT") == 0) digest = known.bytes("Seed", algorithm.digest_size);
    if (digest.empty()) fail("the chain does not start at COUNT = 0");
    Buffer window;
    for (int round = -3; round < 1000; ++round) {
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
