// NIST's RSAVS, and RSA Laboratories' examples for PKCS #1.
#include "base/memory.hpp"
#include "conformance/algorithms.hpp"
#include "conformance/formats/pkcs.hpp"
#include "conformance/formats/rsp.hpp"
#include "crypto/rsa_encoding.hpp"
#include "ferrule/crypto/rsa_signing.hpp"

namespace ferrule::conformance {
namespace {

Random& blinding() {
  static Random random{board_entropy};
  return random;
}

// Supplies a case's salt or seed.
job::RandomBytes exactly(Buffer& bytes) {
  return {[](void* given, MutableBytes output) {
            const Buffer& supply = *static_cast<Buffer*>(given);
            if (supply.size() != output.size()) return Status::wrong_input_size;
            copy_bytes(supply, output);
            return Status::ok;
          },
          &bytes};
}

// Imports a key only when its numbers change, since finding missing primes is slow.
class KeyCache {
 public:
  // `names` are those of the first of the RsaComponents, in order.
  const RsaPrivateKey& key_of(const Case& known, std::initializer_list<const char*> names) {
    std::vector<Buffer> numbers;
    for (const char* name : names) numbers.push_back(known.integer(name, 1));
    numbers.resize(8);
    if (numbers != numbers_) {
      numbers_ = numbers;
      (void)key_.set({numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5],
                      numbers[6], numbers[7]});
    }
    expect_ok(key_.status());
    return key_;
  }

 private:
  std::vector<Buffer> numbers_;
  legacy::RsaPrivateKey key_;
};

Buffer sign_with_salt(const RsaPrivateKey& key, const HashAlgorithm& algorithm, Bytes digest,
                      Buffer salt) {
  Buffer encoded(key.signature_size());
  expect_ok(detail::encode_pss(key.public_key(), algorithm, digest, exactly(salt),
                               {.salt_size = salt.size()}, encoded));
  detail::RawRsaOperation operation{key, encoded, blinding()};
  expect_ok(operation.wait());
  return {operation.result().begin(), operation.result().end()};
}

// `sign` and `verify` take the case, and the arguments that both schemes have.
template <class Sign, class Verify>
void run_signatures(VectorFile& file, Sign sign, Verify verify) {
  const bool has_verdicts = file.name().starts_with("SigVer");
  KeyCache keys;
  file.run(read_rsp(file, {"n", "e", "p"}), [&](const Case& known) {
    const HashAlgorithm& algorithm = hash_named(known.text("SHAAlg"));
    const Buffer modulus = known.integer("n", 1);
    const Buffer exponent = known.integer("e", 1);
    const legacy::RsaPublicKey key{modulus, exponent};  // Some have only 1024 bits.
    // SigVer15 prints messages as numbers, so some have lost a leading zero.
    const Buffer text = known.integer("Msg", (known.text("Msg").size() + 1) / 2);
    const Buffer digest = digest_of(algorithm, text);
    const Buffer signature = known.integer("S", modulus.size());
    expect_verdict(verify(known, key, algorithm, digest, signature),
                   !has_verdicts || known.should_pass(),
                   {Status::signature_mismatch, Status::rsa_exponent_invalid});
    if (has_verdicts || !known.has("d")) return;
    expect_equal(sign(known, keys.key_of(known, {"n", "e", "d"}), algorithm, digest), signature,
                 "the signature");
  });
}

// No salt is written as 00.
Buffer salt_of(const Case& known) {
  return known.has("SaltVal") && known.text("SaltVal") != "00" ? known.bytes("SaltVal") : Buffer{};
}

template <class Check>
void run_examples(VectorFile& file, std::string_view last, Check check) {
  std::deque<std::string> storage;
  KeyCache keys;
  file.run(read_pkcs(file, last, storage), [&](const Case& known) {
    const RsaPrivateKey& key =
        keys.key_of(known, {"Modulus", "Public exponent", "Exponent", "Prime 1", "Prime 2",
                            "Prime exponent 1", "Prime exponent 2", "Coefficient"});
    check(known, key, known.bytes(last, key.signature_size()));
  });
}

// Encryption can be checked only where the file gives the seed.
template <class Encrypt, class Decrypt>
void run_encryptions(VectorFile& file, Encrypt encrypt, Decrypt decrypt) {
  run_examples(file, "Encryption", [&](const Case& known, const auto& key, const Buffer& expected) {
    const Buffer text = known.bytes("Message");
    Buffer output(expected.size());
    const Result<std::size_t> size = decrypt(key, expected, output);
    expect_ok(size.status());
    expect_equal(Bytes{output}.first(size.value()), text, "the message");
    if (!known.has("Seed")) return;
    Buffer seed = known.bytes("Seed");
    expect_ok(encrypt(key.public_key(), text, exactly(seed), output));
    expect_equal(output, expected, "the ciphertext");
  });
}

}  // namespace

void rsa_pkcs1_signatures(VectorFile& file) {
  run_signatures(
      file,
      [](const Case& /*known*/, const RsaPrivateKey& key, const auto&... arguments) {
        Buffer signature(key.signature_size());
        expect_ok(rsa_pkcs1_sign(key, arguments..., blinding(), signature));
        return signature;
      },
      [](const Case& /*known*/, const auto&... arguments) {
        return rsa_pkcs1_verify(arguments...);
      });
}

void rsa_pss_signatures(VectorFile& file) {
  run_signatures(
      file,
      [](const Case& known, const auto&... arguments) {
        return sign_with_salt(arguments..., salt_of(known));
      },
      [](const Case& known, const auto&... arguments) {
        return rsa_pss_verify(arguments..., {.salt_size = salt_of(known).size()});
      });
}

void rsa_pss_examples(VectorFile& file) {
  run_examples(file, "Signature", [](const Case& known, const auto& key, const Buffer& expected) {
    const Buffer digest = digest_of(legacy::sha1, known.bytes("Message to be signed"));
    expect_ok(rsa_pss_verify(key.public_key(), legacy::sha1, digest, expected));
    expect_equal(sign_with_salt(key, legacy::sha1, digest, known.bytes("Salt")), expected,
                 "the signature");
  });
}

// The name is oaep-vect.txt, for SHA-1, or oaep-MASKHASH-HASH.txt.
void rsa_oaep_examples(VectorFile& file) {
  const std::string_view names = file.name().substr(5, file.name().size() - 9);
  const auto named = [](std::string_view name) -> const HashAlgorithm& {
    return name == "vect" ? legacy::sha1 : hash_named(name);
  };
  const auto label_hash = [&]() -> const HashAlgorithm& {
    return named(names.substr(names.find('-') + 1));
  };
  const auto options = [&] {
    return OaepOptions{.mask_hash = &named(names.substr(0, names.find('-')))};
  };
  run_encryptions(
      file,
      [&](const RsaPublicKey& key, Bytes text, job::RandomBytes seed, MutableBytes output) {
        return detail::encrypt_oaep(key, label_hash(), text, seed, output, options());
      },
      [&](const RsaPrivateKey& key, Bytes ciphertext, MutableBytes output) {
        return rsa_oaep_decrypt(key, label_hash(), ciphertext, blinding(), output, options());
      });
}

void rsa_pkcs1_encryption_examples(VectorFile& file) {
  run_encryptions(file, detail::encrypt_pkcs1,
                  [](const RsaPrivateKey& key, Bytes ciphertext, MutableBytes output) {
                    return legacy::rsa_pkcs1_decrypt(key, ciphertext, blinding(), output);
                  });
}

}  // namespace ferrule::conformance
