// KW and KWP against OpenSSL.
#include "ferrule/crypto/key_wrap.hpp"

#include "base/memory.hpp"
#include "crypto/symmetric/cipher_reference.hpp"

using namespace ferrule;
using namespace ferrule::test;

TEST_CASE("KW and KWP match OpenSSL, in place or not, and refuse an altered byte") {
  Seeded seeded{1};
  for (std::size_t round = 0; round < 160; ++round) {
    const bool padded = round < 120;
    const auto wrap = padded ? key_wrap_padded : key_wrap;
    const auto unwrap = padded ? key_unwrap_padded : key_unwrap;
    // From 344 bytes on, the step number no longer fits in a byte.
    const Buffer secret = seeded.bytes(padded ? round / 2 + 1 : 16 * (round - 119));
    const Buffer kek = seeded.bytes(16 + round % 3 * 8);
    const std::string name = "id-aes" + std::to_string(8 * kek.size()) + "-wrap";
    Buffer wrapped = reference::encrypt(padded ? name + "-pad" : name, kek, {}, secret);

    const AesKey key{kek};
    const bool in_place = round % 2 == 0;
    Buffer storage(round % 4 + wrapped.size(), 0xee);
    const MutableBytes data = MutableBytes{storage}.last(wrapped.size());
    if (in_place) copy_bytes(secret, data);
    CHECK(wrap(key, in_place ? data.first(secret.size()) : Bytes{secret}, data).value() ==
          wrapped_key_size(secret.size()));
    CHECK(buffer_of(data) == wrapped);
    const std::size_t size = unwrap(key, in_place ? data : Bytes{wrapped}, data).value();
    CHECK(buffer_of(data.first(size)) == secret);

    wrapped[seeded.below(wrapped.size())] ^= 1;
    Buffer output(wrapped.size() - 8, 0xee);
    CHECK(unwrap(key, wrapped, output).status() == Status::decryption_failed);
    CHECK(output == Buffer(output.size()));
  }
}

TEST_CASE("KWP gives one error for a wrong constant, length or padding") {
  const Buffer kek(16, 1);
  const AesKey key{kek};
  Buffer output(8);
  const auto unwrap = [&](std::string_view block) {
    return key_unwrap_padded(key, reference::aes("ECB", kek, {}, from_hex(block)), output);
  };
  CHECK(unwrap("a65959a6 00000003 1122330000000000").value() == 3);
  for (const char* block :
       {"a65959a7 00000003 1122330000000000", "a65959a6 00000000 0000000000000000",
        "a65959a6 00000009 1122330000000000", "a65959a6 80000003 1122330000000000",
        "a65959a6 00000003 1122330100000000", "a65959a6 00000003 1122330000000001"}) {
    CHECK(unwrap(block).status() == Status::decryption_failed);
    CHECK(output == Buffer(8));
  }
}

TEST_CASE("bad arguments to key wrap are named and leave the output alone") {
  const AesKey key{Buffer(16)};
  Buffer data(32, 0x77);
  const MutableBytes view{data};
  CHECK(key_wrap(key, Buffer(8), data).status() == Status::wrong_input_size);
  CHECK(key_wrap(key, Buffer(17), data).status() == Status::wrong_input_size);
  CHECK(key_wrap_padded(key, {}, data).status() == Status::wrong_input_size);
  CHECK(key_unwrap(key, Buffer(16), data).status() == Status::wrong_input_size);
  CHECK(key_unwrap_padded(key, Buffer(8), data).status() == Status::wrong_input_size);
  CHECK(key_unwrap_padded(key, Buffer(20), data).status() == Status::wrong_input_size);
  CHECK(key_wrap_padded(key, Buffer(25), data).status() == Status::output_too_small);
  CHECK(key_unwrap(key, Buffer(48), data).status() == Status::output_too_small);
  CHECK(key_wrap(key, view.last(16), data).status() == Status::buffers_overlap);
  CHECK(key_wrap(AesKey{}, Buffer(16), data).status() == Status::key_not_set);
  CHECK(data == Buffer(32, 0x77));
}
