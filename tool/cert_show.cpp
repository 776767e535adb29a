// ferrule cert show FILE
#include "ferrule/crypto/hash.hpp"
#include "ferrule/pki/format.hpp"
#include "tool/command.hpp"
#include "tool/credentials.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {
namespace {

std::string authority_text(const pki::Certificate& certificate) {
  if (!certificate.is_ca) return "no";
  if (!certificate.max_path_length) return "yes";
  return "yes, path length " + std::to_string(*certificate.max_path_length);
}

std::string fingerprint_of(Bytes der) {
  std::array<std::uint8_t, 32> digest{};
  check(hash(sha256, der, digest), "the fingerprint");
  return to_hex(digest);
}

std::string certificate_text(const pki::Certificate& certificate) {
  std::vector<char> buffer(8 * certificate.der.size());  // No byte's text is longer.
  std::string text;
  const auto add = [&](std::string_view label, std::string_view value) {
    text.append(label).append(": ").append(value).append("\n");
  };
  add("Subject", pki::format_name(certificate.subject, buffer));
  add("  Issuer", pki::format_name(certificate.issuer, buffer));
  add("  Serial number", to_hex(certificate.serial_number));
  add("  Not before", pki::format_time(certificate.not_before, buffer));
  add("  Not after", pki::format_time(certificate.not_after, buffer));
  add("  Key", pki::format_key(certificate.public_key, buffer));
  add("  Signature", pki::format_signature_algorithm(certificate, buffer));
  add("  CA", authority_text(certificate));
  if (!certificate.alt_names.empty()) add("  Names", pki::format_alt_names(certificate, buffer));
  add("  SHA-256 fingerprint", fingerprint_of(certificate.der));
  add("  Key pin", fingerprint_of(certificate.public_key.der));
  return text;
}

}  // namespace

void cert_show_command(CommandLine& line) {
  std::string path;
  line.required("FILE", path, "Certificates in PEM or DER; - is standard input");
  line.parse();

  const CertificateFile file{path};
  std::size_t position = 0;
  std::size_t shown = 0;
  for (const Bytes der : file.bundle()) {
    if (const Result<pki::Certificate> certificate = pki::Certificate::parse(der)) {
      print((shown++ == 0 ? "" : "\n") + certificate_text(certificate.value()));
    } else {
      note(path + ": certificate " + std::to_string(position) + ": " +
           message(certificate.status()));
    }
    ++position;
  }
  if (shown != position) {
    throw Failure{path + ": " + std::to_string(position - shown) + " of " +
                  std::to_string(position) + " certificates could not be read"};
  }
}

}  // namespace ferrule::tool
