// Answers from the `openssl` command of a version that has ML-KEM and ML-DSA. The libcrypto that
// the tests link has neither.
#pragma once

#include "ferrule/base/lattice_parameters.hpp"
#include "support/testing.hpp"

namespace ferrule::test {

// If there is none, it says that the test is skipped.
bool has_new_openssl();

// A key pair that OpenSSL expands from a seed.
class NewOpensslKey {
 public:
  template <class Set>
  static NewOpensslKey from_seed(Bytes seed) {
    return {name_of(Set::parameters), seed, Set::private_key_size, Set::public_key_size};
  }
  NewOpensslKey(const NewOpensslKey&) = delete;
  NewOpensslKey& operator=(const NewOpensslKey&) = delete;
  ~NewOpensslKey();

  struct Encapsulated {
    Buffer ciphertext, secret;
  };
  Encapsulated encapsulate(Bytes randomness) const;
  Buffer decapsulate(Bytes ciphertext) const;

  // Deterministic if `randomness` is empty.
  Buffer sign(Bytes message, Bytes context, Bytes randomness = {}) const;
  bool verifies(Bytes message, Bytes context, Bytes signature) const;

  Buffer expanded, public_key;

 private:
  NewOpensslKey(const std::string& name, Bytes seed, std::size_t private_size,
                std::size_t public_size);
  static std::string name_of(const MlKemParameters& set);
  static std::string name_of(const MlDsaParameters& set);

  bool run(const std::string& arguments) const;
  void write(const char* file, Bytes contents) const;
  Buffer read(const char* file) const;

  std::string folder_;
};

}  // namespace ferrule::test
