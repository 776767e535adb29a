#include "crypto/modular/rsa_numbers.hpp"
#include "crypto/rsa_encoding.hpp"
#include "firmware/apps/bench/modular_inputs.hpp"
#include "kernel/rig/rig.hpp"

namespace ferrule::test {
namespace {

Buffer two_bytes(std::size_t number) { return big_endian(int(number), 2); }

// An OAEP block for SHA-256, masked. `ending` is what follows the zeros of the padding.
Buffer oaep_block(std::uint8_t first_byte, Bytes label, const Buffer& ending) {
  const auto mask = [](const Buffer& seed, Buffer& masked) {
    for (std::size_t i = 0; i < masked.size(); ++i) {
      masked[i] ^= reference::hash("sha256", joined(seed, big_endian(int(i / 32), 4)))[i % 32];
    }
  };
  Buffer seed(32, 0x5e);
  Buffer data =
      joined(joined(reference::hash("sha256", label), Buffer(63 - ending.size())), ending);
  mask(seed, data);
  mask(data, seed);
  return joined(joined({first_byte}, seed), data);
}

// The first byte, the label, the separator, and no separator at all.
std::vector<Buffer> bad_oaep_blocks() {
  return {oaep_block(1, {}, {1, 42}), oaep_block(0, Buffer{1}, {1, 42}), oaep_block(0, {}, {2, 42}),
          oaep_block(0, {}, {})};
}

Buffer pkcs1_block(const Buffer& start, std::size_t message_size) {
  return joined(joined(start, Buffer(125 - message_size, 0x11)),
                joined({0}, Buffer(message_size, 42)));
}

// The first byte, the type, too little padding, and no separator.
std::vector<Buffer> bad_pkcs1_blocks() {
  return {pkcs1_block({1, 2}, 48), pkcs1_block({0, 1}, 48), pkcs1_block({0, 2}, 118),
          joined({0, 2}, Buffer(126, 0x11))};
}

// draft-irtf-cfrg-rsa-guidance on OpenSSL's HMAC. Debian 12's OpenSSL has no implicit rejection.
Buffer rejection_of(const RsaNumbers& numbers, Bytes ciphertext) {
  const Buffer exponent = big_endian(numbers[RsaNumbers::d], numbers.size());
  const Buffer key = reference::hmac("sha256", reference::hash("sha256", exponent), ciphertext);
  const auto derive = [&](std::string_view label, std::size_t size) {
    Buffer output;
    const Buffer context = joined(buffer_of(bytes_of(label)), two_bytes(8 * size));
    for (std::size_t i = 0; output.size() < size; ++i) {
      output = joined(output, reference::hmac("sha256", key, joined(two_bytes(i), context)));
    }
    output.resize(size);
    return output;
  };
  const Buffer lengths = derive("length", 256), message = derive("message", numbers.size());
  const std::size_t limit = numbers.size() - 10;
  const std::size_t span = std::size_t{1} << BN_num_bits_word(limit);
  std::size_t size = 0;
  for (std::size_t i = 0; i < lengths.size(); i += 2) {
    const std::size_t candidate = (256U * lengths[i] + lengths[i + 1]) % span;
    if (candidate < limit) size = candidate;
  }
  return buffer_of(Bytes{message}.last(size));
}

// Decrypts in place.
template <class Decrypt>
Buffer message_in(Buffer ciphertext, Decrypt decrypt) {
  const Result<std::size_t> size = decrypt(ciphertext);
  REQUIRE_OK(size.status());
  ciphertext.resize(size.value());
  return ciphertext;
}

struct ShortKey : SeededRandom {
  const RsaNumbers numbers = RsaNumbers::stored(app::bench::rsa1024_key);
  const legacy::RsaPrivateKey key{numbers.components()};
  Buffer output = untouched(128);
};

TEST_CASE_FIXTURE(SeededRandom, "OAEP works with OpenSSL's both ways, for any hashes and label") {
  const std::array hashes{&legacy::sha1, &sha256, &sha384, &sha512_256, &sha3_256};
  for (const RsaNumbers& numbers :
       {RsaNumbers::seeded(513, 512), RsaNumbers::stored(app::bench::rsa2048_key)}) {
    const legacy::RsaPrivateKey key{numbers.components()};
    const OpensslKey other = openssl_key(numbers.components());
    for (std::size_t turn = 0; turn < hashes.size(); ++turn) {
      const HashAlgorithm& hash = *hashes[turn];
      const std::size_t longest = numbers.size() - 2 * std::size_t{hash.digest_size} - 2;
      const Buffer message = seeded.bytes(turn < 2 ? turn * longest : seeded.below(longest));
      const Buffer label = seeded.bytes(turn * 30);
      const OaepOptions options{label, hashes[seeded.below(hashes.size())]};
      OpensslKey::Options theirs{{"rsa_padding_mode", "oaep"},
                                 {"rsa_oaep_md", hash.name},
                                 {"rsa_mgf1_md", options.mask_hash->name}};
      if (!label.empty()) theirs.emplace_back("rsa_oaep_label", to_hex(label));
      INFO(numbers.size(), " bytes, turn ", turn);

      Buffer text = joined(message, Buffer(numbers.size() - message.size()));
      REQUIRE_OK(rsa_oaep_encrypt(key.public_key(), hash, Bytes{text}.first(message.size()), random,
                                  text, options));
      CHECK_EQ(other.decrypt(text, theirs), message);
      const auto decrypt = [&](Buffer& both) {
        return rsa_oaep_decrypt(key, hash, both, random, both, options);
      };
      CHECK_EQ(message_in(other.encrypt(message, theirs), decrypt), message);
    }
  }
}

TEST_CASE_FIXTURE(ShortKey, "v1.5 encryption works with OpenSSL's both ways") {
  const OpensslKey other = openssl_key(numbers.components());
  const OpensslKey::Options padding{{"rsa_padding_mode", "pkcs1"}};
  // The short messages have enough padding between them that some of it is drawn as zero.
  for (const std::size_t size : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 48U, 116U, 117U}) {
    const Buffer message = seeded.bytes(size);
    REQUIRE_OK(legacy::rsa_pkcs1_encrypt(key.public_key(), message, random, output));
    CHECK_EQ(other.decrypt(output, padding), message);
    for (const auto decrypt : {legacy::rsa_pkcs1_decrypt, detail::decrypt_pkcs1_or_fail}) {
      CHECK_EQ(message_in(other.encrypt(message, padding),
                          [&](Buffer& both) { return decrypt(key, both, random, both); }),
               message);
    }
  }
}

TEST_CASE_FIXTURE(ShortKey, "Every fault in OAEP padding has one result, and writes nothing") {
  for (const Buffer& block : bad_oaep_blocks()) {
    // Not even a lack of room for the message may tell them apart.
    for (const MutableBytes room : {MutableBytes{output}, MutableBytes{}}) {
      CHECK_EQ(rsa_oaep_decrypt(key, sha256, numbers.encrypt_block(block), random, room).status(),
               Status::decryption_failed);
    }
  }
  CHECK_EQ(output, untouched(128));
  const auto decrypt = [&](Buffer& both) {
    return rsa_oaep_decrypt(key, sha256, both, random, both);
  };
  CHECK_EQ(message_in(numbers.encrypt_block(oaep_block(0, {}, {1, 42})), decrypt), Buffer{42});
}

TEST_CASE_FIXTURE(ShortKey, "A fault in v1.5 padding is no error, but gives the draft's message") {
  for (const Buffer& block : bad_pkcs1_blocks()) {
    const Buffer ciphertext = numbers.encrypt_block(block);
    CHECK_EQ(message_in(
                 ciphertext,
                 [&](Buffer& both) { return legacy::rsa_pkcs1_decrypt(key, both, random, both); }),
             rejection_of(numbers, ciphertext));
    CHECK_EQ(detail::decrypt_pkcs1_or_fail(key, ciphertext, random, output).status(),
             Status::decryption_failed);
  }
  CHECK_EQ(output, untouched(128));

  // From 138 bytes on, a candidate length has one more bit.
  for (const RsaNumbers& longer : {RsaNumbers::seeded(548, 548), RsaNumbers::seeded(552, 552)}) {
    const legacy::RsaPrivateKey other{longer.components()};
    for (const Integer& number :
         {Integer{0}, Integer{1}, longer[RsaNumbers::p], longer[RsaNumbers::n] - 1}) {
      const Buffer ciphertext = big_endian(number, longer.size());
      CHECK_EQ(message_in(ciphertext,
                          [&](Buffer& both) {
                            return legacy::rsa_pkcs1_decrypt(other, both, random, both);
                          }),
               rejection_of(longer, ciphertext));
    }
  }
}

TEST_CASE_FIXTURE(ShortKey, "RSA encryption names a bad argument, and writes nothing") {
  const RsaPublicKey& half = key.public_key();
  Random dead{dead_entropy};
  const auto check_both = [&](Status expected, const RsaPublicKey& to, Random& source,
                              std::size_t room) {
    const MutableBytes ciphertext = MutableBytes{output}.first(room);
    CHECK_EQ(rsa_oaep_encrypt(to, sha256, {}, source, ciphertext), expected);
    CHECK_EQ(legacy::rsa_pkcs1_encrypt(to, {}, source, ciphertext), expected);
  };
  check_both(Status::key_not_set, {}, random, 128);
  check_both(Status::entropy_failed, half, dead, 128);
  check_both(Status::output_too_small, half, random, 127);
  CHECK_EQ(rsa_oaep_encrypt(half, sha256, Buffer(63), random, output), Status::input_too_long);
  CHECK_EQ(rsa_oaep_encrypt(half, sha512, {}, random, output), Status::input_too_long);
  CHECK_EQ(legacy::rsa_pkcs1_encrypt(half, Buffer(118), random, output), Status::input_too_long);
  CHECK_EQ(output, untouched(128));
}

TEST_CASE_FIXTURE(ShortKey, "RSA decryption names a bad argument, and writes nothing") {
  const Buffer sound = numbers.encrypt_block(oaep_block(0, {}, {1, 42, 42}));
  Random dead{dead_entropy};
  const auto check_both = [&](Status expected, const RsaPrivateKey& with, Bytes ciphertext,
                              Random& source, std::size_t room = 128) {
    const MutableBytes message = MutableBytes{output}.first(room);
    CHECK_EQ(rsa_oaep_decrypt(with, sha256, ciphertext, source, message).status(), expected);
    CHECK_EQ(legacy::rsa_pkcs1_decrypt(with, ciphertext, source, message).status(), expected);
  };
  check_both(Status::key_not_set, {}, sound, random);
  check_both(Status::wrong_input_size, key, Bytes{sound}.first(127), random);
  check_both(Status::wrong_input_size, key, joined({0}, sound), random);
  check_both(Status::decryption_failed, key, numbers.bytes[RsaNumbers::n], random);
  check_both(Status::entropy_failed, key, sound, dead);
  check_both(Status::output_too_small, key, sound, random, 1);
  CHECK_EQ(rsa_oaep_decrypt(key, sha512, sound, random, output).status(),
           Status::decryption_failed);
  // Room for this message is not enough: whether it fitted would show whether it was genuine.
  CHECK_EQ(legacy::rsa_pkcs1_decrypt(key, numbers.encrypt_block(pkcs1_block({0, 2}, 1)), random,
                                     MutableBytes{output}.first(116))
               .status(),
           Status::output_too_small);
  CHECK_EQ(output, untouched(128));
}

// The public calls as built for Cortex-M4, in guest/decrypt.cpp.
struct DecryptingGuest : ShortKey {
  DecryptingGuest() {
    rig.put(Buffer(4096));            // The guest is linked to have its variables here.
    std::array<Range, 8> components;  // A Range has the layout of a span there.
    for (std::size_t i = 0; i < components.size(); ++i) components[i] = rig.put(numbers.bytes[i]);
    key_memory = rig.reserve(4096);
    REQUIRE_EQ(rig.call("set_key", {key_memory, rig.put_object(components)}).result, 0);
    ciphertext = rig.reserve(128);
    message = rig.reserve(128);
  }

  Call decrypt(const char* scheme, const Buffer& block) {
    rig.set(ciphertext, numbers.encrypt_block(block));
    return rig.call(scheme, {key_memory, ciphertext, message});
  }

  Rig rig{FERRULE_DECRYPTING_GUEST};
  Range key_memory, ciphertext, message;
};

TEST_CASE_FIXTURE(DecryptingGuest, "On Cortex-M4, every fault in OAEP padding has one trace") {
  const Call sound = decrypt("decrypt_oaep", oaep_block(0, {}, {1, 42}));
  REQUIRE_EQ(sound.result, 1);
  std::vector<std::uint64_t> traces;
  for (const Buffer& block : bad_oaep_blocks()) {
    const Call call = decrypt("decrypt_oaep", block);
    CHECK_EQ(call.result, -std::uint32_t(Status::decryption_failed));
    traces.push_back(call.trace);
    CHECK_EQ(call.trace, traces.front());
  }
  CHECK_NE(sound.trace,
           traces.front());  // The verdict is public, and shows that traces can differ.
}

TEST_CASE_FIXTURE(DecryptingGuest,
                  "On Cortex-M4, bad v1.5 padding has the trace of a sound message") {
  const std::vector<Buffer> blocks = bad_pkcs1_blocks();
  for (const Buffer& block : {blocks.front(), blocks.back()}) {
    const Call rejected = decrypt("decrypt_pkcs1", block);
    REQUIRE_EQ(rig.get({message.address, rejected.result}),
               rejection_of(numbers, numbers.encrypt_block(block)));
    const Call sound = decrypt("decrypt_pkcs1", pkcs1_block({0, 2}, rejected.result));
    CHECK_EQ(rig.get({message.address, sound.result}), Buffer(rejected.result, 42));
    CHECK_EQ(sound.trace, rejected.trace);
  }
}

}  // namespace
}  // namespace ferrule::test
