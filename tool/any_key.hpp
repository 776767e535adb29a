// A key of a type that is known only at run time. Every error is thrown.
#pragma once

#include <memory>
#include <optional>

#include "ferrule/pki/key_files.hpp"
#include "ferrule/pki/signer.hpp"
#include "tool/contents.hpp"
#include "tool/signed_file.hpp"

namespace ferrule::tool {

// It always has the public half.
class AnyKey {
 public:
  static std::string algorithm_names();
  static std::unique_ptr<AnyKey> generate(const std::string& algorithm);
  static std::unique_ptr<AnyKey> read_private(const std::string& path);
  // From a public key, a private key or the first certificate, in that order of preference.
  static std::unique_ptr<AnyKey> read_public(const std::string& path);

  explicit AnyKey(pki::KeyType type) : type_{type} {}
  AnyKey(const AnyKey&) = delete;
  AnyKey& operator=(const AnyKey&) = delete;
  virtual ~AnyKey() = default;

  pki::KeyType type() const { return type_; }
  // DSA, and RSA of fewer than 2048 bits.
  virtual bool is_legacy() const = 0;

  virtual Result<std::size_t> write_private(MutableBytes output, pki::KeyFormat format) const = 0;
  virtual Result<std::size_t> write_public(MutableBytes output, pki::KeyFormat format) const = 0;

  virtual std::vector<std::uint8_t> sign_file(const SignedFile& file) const = 0;
  virtual Status verify_file(const SignedFile& file, Bytes signature) const = 0;
  // For TLS and X.509, if they sign with this type. It points into this object.
  virtual std::optional<pki::Signer> signer() const = 0;

 protected:
  virtual Status generate_of_size(std::size_t bits) = 0;
  virtual Status load_private(Bytes file, pki::Failure& failure) = 0;
  virtual Status load_public(Bytes file, pki::Failure& failure) = 0;

 private:
  static std::unique_ptr<AnyKey> from_half(const Contents& file, Bytes half,
                                           decltype(&pki::public_key_type) type_of,
                                           Status (AnyKey::*load)(Bytes, pki::Failure&));

  pki::KeyType type_;
};

}  // namespace ferrule::tool
