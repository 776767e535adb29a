#include "tool/credentials.hpp"

#include <algorithm>

#include "ferrule/pki/files.hpp"
#include "tool/command.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {
namespace {

// A file's bytes, narrowed if they are UTF-16, and wiped at the end since they may hold a key.
class Contents {
 public:
  explicit Contents(const std::string& path) : path_{path}, storage_{read_file(path)} {
    if (pki::read_certificates(bytes(), {}).status() == Status::text_is_utf16) narrow();
  }
  Contents(const Contents&) = delete;
  Contents& operator=(const Contents&) = delete;
  ~Contents() { wipe(storage_); }

  Bytes bytes() const { return Bytes{storage_}.first(size_); }

  void check(pki::Failure failure) const {
    if (failure.status == Status::ok) return;
    std::string place = path_;
    if (failure.offset != pki::Failure::no_offset && is_pem()) {
      const Bytes before = bytes().first(failure.offset);
      place += ", line " + std::to_string(1 + std::count(before.begin(), before.end(), '\n'));
      failure.offset = pki::Failure::no_offset;
    }
    throw Failure{place + ": " + (size_ == 0 ? "the file is empty" : describe(failure))};
  }

 private:
  bool is_pem() const { return text_of(bytes()).find("-----") != std::string_view::npos; }

  // PEM is ASCII, so any other character can be a question mark.
  void narrow() {
    const std::size_t low = text_of(bytes()).find({"-\0-\0-", 5}) % 2;
    size_ /= 2;
    for (std::size_t i = 0; i < size_; ++i) {
      storage_[i] = storage_[2 * i + 1 - low] == 0 ? storage_[2 * i + low] : '?';
    }
  }

  std::string path_;
  std::vector<std::uint8_t> storage_;
  std::size_t size_ = storage_.size();
};

}  // namespace

std::string describe(const pki::Failure& failure) {
  std::array<char, pki::Failure::description_size> buffer{};
  return std::string{failure.describe(buffer)};
}

CertificateFile::CertificateFile(const std::string& path) : path_{path} {
  const Contents file{path};
  std::vector<std::uint8_t> decoded(file.bytes().size());
  pki::Failure failure;
  const Bytes der = pki::read_certificates(file.bytes(), decoded, &failure)->der();
  file.check(failure);
  der_.assign(der.begin(), der.end());
}

PrivateKeyFile::PrivateKeyFile(const std::string& path) : path_{path} {
  const Contents file{path};
  pki::Failure failure;
  const pki::KeyType type = pki::private_key_type(file.bytes(), &failure).value();
  file.check(failure);
  if (type == pki::KeyType::p384) {
    key_.emplace<EcPrivateKey<P384>>();
  } else if (type != pki::KeyType::p256) {
    throw Failure{
        path + ": the key's type is " + pki::name(type) +
        ", and Ferrule signs with the named curves P-256 and P-384; make such a key with: "
        "openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256"};
  }
  std::visit([&](auto& key) { (void)pki::read_private_key(file.bytes(), key, &failure); }, key_);
  file.check(failure);
}

pki::Signer PrivateKeyFile::signer() const {
  return std::visit([](const auto& key) { return pki::Signer{key}; }, key_);
}

void PrivateKeyFile::check_matches(const CertificateFile& chain) const {
  const Result<pki::Certificate> leaf = pki::Certificate::parse(chain.bundle().front());
  check(leaf.status(), chain.path());
  check(signer().check_matches(leaf->public_key), path_ + " and " + chain.path());
}

}  // namespace ferrule::tool
