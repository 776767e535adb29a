#include "tool/signed_file.hpp"

#include "tool/hashing.hpp"

namespace ferrule::tool {
namespace {

using pki::KeyType;

enum class Signs { never, digest, sm2_digest, message, message_in_context };

Signs what_it_signs(KeyType type) {
  switch (type) {
    case KeyType::rsa:
    case KeyType::dsa:
    case KeyType::p256:
    case KeyType::p384:
    case KeyType::p521:
    case KeyType::brainpool_p256r1:
    case KeyType::brainpool_p384r1:
    case KeyType::brainpool_p512r1: return Signs::digest;
    case KeyType::sm2: return Signs::sm2_digest;
    case KeyType::ed25519: return Signs::message;
    case KeyType::ed448:
    case KeyType::ml_dsa_44:
    case KeyType::ml_dsa_65:
    case KeyType::ml_dsa_87: return Signs::message_in_context;
    default: return Signs::never;
  }
}

}  // namespace

SignedFile::SignedFile(CommandLine& line) {
  line.optional("--hash", hash_name, "For RSA, ECDSA and DSA; sha256 by default", "ALGORITHM");
  line.flag("--pss", pss, "For RSA: PSS, in place of PKCS #1 v1.5");
  line.optional("--context", context, "For Ed448 and ML-DSA; empty by default", "TEXT");
  line.optional("--id", id, "For SM2: the signer's identity; 1234567812345678 by default", "TEXT");
  line.required("FILE", path, "The data; - is standard input");
}

void SignedFile::check_suits(KeyType type) const {
  const std::string kind = pki::name(type);
  const Signs signs = what_it_signs(type);
  if (signs == Signs::never) throw Failure{kind + " keys agree on secrets, and do not sign"};

  const auto refuse_if = [&](bool is_unsuited, const std::string& option) {
    if (is_unsuited) throw UsageError{kind + " keys do not take " + option};
  };
  refuse_if(pss && type != KeyType::rsa, "--pss");
  refuse_if(id && signs != Signs::sm2_digest, "--id");
  refuse_if(context && signs != Signs::message_in_context, "--context");
  if (!hash_name) return;
  const HashAlgorithm& named = hash();
  if (signs == Signs::digest) {
    refuse_if(&named == &legacy::md5 && type != KeyType::rsa, "--hash md5");
  } else {
    refuse_if(signs != Signs::sm2_digest || &named != &sm3,
              "--hash " + *hash_name + ", since the scheme fixes its own hash");
  }
}

const HashAlgorithm& SignedFile::hash() const {
  return hash_name ? hash_named(*hash_name) : sha256;
}

std::vector<std::uint8_t> SignedFile::digest() const { return digest_of_file(hash(), path); }

std::vector<std::uint8_t> SignedFile::whole() const {
  try {
    return read_file(path, SIZE_MAX);
  } catch (const std::bad_alloc&) {
    throw Failure{path + ": this scheme signs a copy in memory, and there is not enough for it"};
  }
}

}  // namespace ferrule::tool
