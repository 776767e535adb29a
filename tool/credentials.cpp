#include "tool/credentials.hpp"

#include "ferrule/pki/files.hpp"
#include "tool/command.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {
namespace {

pki::Signer signer_of(const AnyKey& key, const std::string& path) {
  const std::optional<pki::Signer> signer = key.signer();
  if (signer && !key.is_legacy()) return *signer;
  throw Failure{path + ": the key's type is " + pki::name(key.type()) +
                ", and this needs P-256, P-384, P-521, Ed25519, or RSA of 2048 bits or more; make "
                "such a key with: ferrule key generate p256"};
}

std::vector<std::uint8_t> read_bundle(const std::string& path, decltype(pki::read_crls)& read) {
  const Contents file{path};
  std::vector<std::uint8_t> decoded(file.bytes().size());
  pki::Failure failure;
  const Bytes der = read(file.bytes(), decoded, &failure)->der();
  file.check(failure);
  return {der.begin(), der.end()};
}

}  // namespace

CertificateFile::CertificateFile(const std::string& path)
    : path_{path}, der_{read_bundle(path, pki::read_certificates)} {}

std::vector<std::uint8_t> read_crl_file(const std::string& path) {
  return read_bundle(path, pki::read_crls);
}

PrivateKeyFile::PrivateKeyFile(const std::string& path)
    : path_{path}, key_{AnyKey::read_private(path)}, signer_{signer_of(*key_, path)} {}

void PrivateKeyFile::check_matches(const CertificateFile& chain) const {
  const Result<pki::Certificate> leaf = pki::Certificate::parse(chain.bundle().front());
  check(leaf.status(), chain.path());
  check(signer().check_matches(leaf->public_key), path_ + " and " + chain.path());
}

}  // namespace ferrule::tool
