#include "crypto/sm2/party.hpp"
#include "crypto/sm2_ciphertext.hpp"
#include "ferrule/crypto/sm2_encryption.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

// GB/T 32918.4, 6.1, without the check of step A5.
Buffer reference_ciphertext(const Buffer& c1, const Buffer& shared, const Buffer& message) {
  Buffer c2 = reference_kdf(shared, message.size());
  for (std::size_t i = 0; i < c2.size(); ++i) c2[i] ^= message[i];
  Buffer checked = shared;
  checked.insert(checked.begin() + 32, message.begin(), message.end());
  return joined(joined({4}, c1), joined(reference::hash("SM3", checked), c2));
}

Buffer encrypted(const Party& recipient, Sm2Format format, Bytes message, Random& random) {
  Buffer output(sm2_max_ciphertext_size(message.size(), format));
  const Result<std::size_t> size =
      sm2_encrypt(recipient.public_key, format, message, random, output);
  REQUIRE_OK(size.status());
  output.resize(size.value());
  return output;
}

Buffer decrypted(const Party& recipient, Sm2Format format, Bytes ciphertext) {
  Buffer output(ciphertext.size());
  const Result<std::size_t> size = sm2_decrypt(recipient.key, format, ciphertext, output);
  REQUIRE_OK(size.status());
  output.resize(size.value());
  return output;
}

TEST_CASE("SM2 and OpenSSL open each other's ciphertexts") {
  Seeded seeded{1};
  Random random{seeded.entropy()};
  for (const std::size_t size : {8U, 22U, 31U, 32U, 33U, 64U, 127U, 128U, 256U, 66000U}) {
    const Party recipient{seeded};
    const Buffer message = seeded.bytes(size);
    CHECK(recipient.openssl_decrypt(encrypted(recipient, Sm2Format::der, message, random)) ==
          message);
    CHECK(decrypted(recipient, Sm2Format::der, recipient.openssl_encrypt(message)) == message);
  }
}

TEST_CASE("A raw SM2 ciphertext is C1, C3, C2, however input and output overlap") {
  Seeded seeded{2};
  Random random{seeded.entropy()};
  const Party recipient{seeded};
  for (const std::size_t offset : {0U, 99U, 100U, 101U, 150U, 196U, 197U, 198U, 250U}) {
    const Buffer message = seeded.bytes(1 + seeded.below(100));
    Buffer memory(400);
    const MutableBytes plaintext = MutableBytes{memory}.subspan(offset, message.size());
    const MutableBytes ciphertext = MutableBytes{memory}.subspan(100, 97 + message.size());
    std::copy(message.begin(), message.end(), plaintext.begin());
    REQUIRE_EQ(
        sm2_encrypt(recipient.public_key, Sm2Format::raw, plaintext, random, ciphertext).value(),
        ciphertext.size());
    const Buffer c1 = buffer_of(ciphertext.subspan(1, 64));
    CHECK_EQ(buffer_of(ciphertext),
             reference_ciphertext(c1, sm2_curve().combine(0, recipient.scalar, c1), message));
    REQUIRE_EQ(sm2_decrypt(recipient.key, Sm2Format::raw, ciphertext, plaintext).value(),
               message.size());
    CHECK_EQ(buffer_of(plaintext), message);
  }
}

TEST_CASE("A C1 with a short coordinate has its shortest DER form, in both directions") {
  const ReferenceCurve& curve = sm2_curve();
  const Party recipient{Integer{5}};
  const Buffer message(10, 7);
  const Buffer c1 = curve.point_from(1);
  const Buffer raw = reference_ciphertext(c1, curve.combine(0, 5, c1), message);
  Buffer der(detail::sm2_header_size(Sm2Format::der, c1, message.size()));
  detail::write_sm2_header(Sm2Format::der, c1, Bytes{raw}.subspan(65, 32), message.size(), der);
  der = joined(der, buffer_of(Bytes{raw}.last(message.size())));
  CHECK_EQ(der[3], 1);
  CHECK_EQ(decrypted(recipient, Sm2Format::der, der), message);
}

TEST_CASE("A nonce whose mask is zero is drawn again, and its ciphertext is refused") {
  const ReferenceCurve& curve = sm2_curve();
  const Buffer message{0x42};
  const auto next_nonce = [](Random& random) {
    Buffer nonce(32);
    REQUIRE_OK(detail::pick_scalar(Sm2Curve::parameters, random, nonce));
    return Integer::from_bytes(nonce);
  };
  Seeded seeded{3}, twin_seeded{3};
  Random random{seeded.entropy()}, twin{twin_seeded.entropy()};
  const Buffer first = curve.times_generator(next_nonce(twin));
  const Buffer second = curve.times_generator(next_nonce(twin));

  // The recipient is picked to suit the first nonce.
  int scalar = 1;
  Buffer shared = first;
  for (; reference_kdf(shared, 1) != Buffer{0}; ++scalar) shared = curve.add(shared, first);
  const Party recipient{Integer{scalar}};
  const Buffer expected = reference_ciphertext(second, curve.combine(0, scalar, second), message);
  CHECK_EQ(encrypted(recipient, Sm2Format::raw, message, random), expected);

  // The same when polled, and in place.
  Seeded polled_seeded{3};
  Random polled_random{polled_seeded.entropy()};
  Buffer memory = joined(message, Buffer(97));
  Sm2Encryption encryption{recipient.public_key, Sm2Format::raw, Bytes{memory}.first(1),
                           polled_random, memory};
  Status status = Status::pending;
  for (int polls = 0; polls < 10000 && status == Status::pending; ++polls) {
    WorkBudget budget{20000};
    status = encryption.poll(budget);
  }
  CHECK_OK(status);
  CHECK_EQ(memory, expected);

  Buffer output(1);
  CHECK_EQ(sm2_decrypt(recipient.key, Sm2Format::raw, reference_ciphertext(first, shared, message),
                       output)
               .status(),
           Status::decryption_failed);
}

TEST_CASE("An SM2 ciphertext that is altered or cut anywhere is refused, and nothing is written") {
  Seeded seeded{4};
  Random random{seeded.entropy()};
  const Party recipient{seeded};
  for (const Sm2Format format : {Sm2Format::raw, Sm2Format::der}) {
    const Buffer ciphertext = encrypted(recipient, format, seeded.bytes(3), random);
    Buffer output(200, 0xa5);
    for (std::size_t place = 0; place < ciphertext.size(); ++place) {
      INFO(place);
      Buffer altered = ciphertext;
      altered[place] ^= std::uint8_t(1 << seeded.below(8));
      const Status status = sm2_decrypt(recipient.key, format, altered, output).status();
      CHECK_NE(status, Status::ok);
      if (format == Sm2Format::raw && place != 0) {
        CHECK_EQ(status, place < 65 ? Status::point_not_on_curve : Status::decryption_failed);
      }
      CHECK_FALSE(sm2_decrypt(recipient.key, format, Bytes{ciphertext}.first(place), output));
    }
    CHECK_EQ(sm2_decrypt(recipient.key, format, joined(ciphertext, {0}), output).status(),
             format == Sm2Format::raw ? Status::decryption_failed : Status::trailing_bytes);
    CHECK_EQ(sm2_decrypt(Party{seeded}.key, format, ciphertext, output).status(),
             Status::decryption_failed);
    CHECK_EQ(output, Buffer(200, 0xa5));
  }
}

TEST_CASE("SM2 encryption names each bad argument, and writes nothing") {
  Seeded seeded{5};
  Random random{seeded.entropy()};
  const Party recipient{seeded};
  const Buffer message(10, 1);
  const Buffer ciphertext = encrypted(recipient, Sm2Format::raw, message, random);
  Buffer output(107, 0xa5);
  const auto encrypt = [&](const Sm2PublicKey& key, Bytes input, std::size_t room) {
    return sm2_encrypt(key, Sm2Format::raw, input, random, MutableBytes{output}.first(room))
        .status();
  };
  const auto decrypt = [&](const Sm2PrivateKey& key, Sm2Format format, Bytes input,
                           std::size_t room) {
    return sm2_decrypt(key, format, input, MutableBytes{output}.first(room)).status();
  };
  CHECK_EQ(encrypt({}, message, 107), Status::key_not_set);
  CHECK_EQ(encrypt(recipient.public_key, {}, 107), Status::wrong_input_size);
  CHECK_EQ(encrypt(recipient.public_key, message, 106), Status::output_too_small);
  CHECK_EQ(decrypt({}, Sm2Format::raw, ciphertext, 10), Status::key_not_set);
  CHECK_EQ(decrypt(recipient.key, Sm2Format::raw, ciphertext, 9), Status::output_too_small);
  CHECK_EQ(decrypt(recipient.key, Sm2Format::raw, Bytes{ciphertext}.first(97), 10),
           Status::wrong_input_size);
  CHECK_EQ(decrypt(recipient.key, Sm2Format::raw, Bytes{ciphertext}.first(96), 10),
           Status::input_truncated);
  CHECK_EQ(decrypt(recipient.key, Sm2Format::der, ciphertext, 10), Status::der_wrong_tag);
  const Buffer long_x =
      joined(joined(from_hex("302c 0221"), Buffer(33, 1)), from_hex("020101 040100 040100"));
  CHECK_EQ(decrypt(recipient.key, Sm2Format::der, long_x, 10), Status::point_not_on_curve);
  CHECK_EQ(decrypt(recipient.key, Sm2Format::der, from_hex("300c 020101 020101 040100 040100"), 10),
           Status::wrong_input_size);
  CHECK_EQ(output, Buffer(107, 0xa5));
}

}  // namespace
}  // namespace ferrule::test
