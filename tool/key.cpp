// ferrule key generate ALGORITHM [FORMAT]
// ferrule key public [FILE] [FORMAT]
#include "tool/any_key.hpp"

namespace ferrule::tool {
namespace {

void add_format_options(CommandLine& line, pki::KeyFormat& format, const char* traditional) {
  line.flag("--der", format.der, "Write DER, in place of PEM");
  line.flag("--traditional", format.traditional, traditional);
  line.flag("--compressed", format.compressed, "Compress the point of an EC key");
}

void print_key(const AnyKey& key, decltype(&AnyKey::write_public) write, pki::KeyFormat format) {
  Secret<pki::max_key_file_size(pki::KeyType::ml_dsa_87)> file;  // The largest.
  const Result<std::size_t> size = (key.*write)(file, format);
  check(size.status(), pki::name(key.type()));
  print(file.first(size.value()));
}

}  // namespace

void key_generate_command(CommandLine& line) {
  std::string algorithm;
  pki::KeyFormat format;
  line.required("ALGORITHM", algorithm, AnyKey::algorithm_names());
  add_format_options(line, format,
                     "Write PKCS #1, SEC 1 or OpenSSL's DSA key, in place of PKCS #8");
  line.parse();

  const std::unique_ptr<AnyKey> key = AnyKey::generate(algorithm);
  if (key->is_legacy()) note("warning: " + algorithm + " is only for systems that have no other");
  print_key(*key, &AnyKey::write_private, format);
}

void key_public_command(CommandLine& line) {
  std::string path = "-";
  pki::KeyFormat format;
  line.optional("FILE", path, "A key or a certificate; standard input if it is left out, or is -");
  add_format_options(line, format, "For RSA: write PKCS #1, in place of SubjectPublicKeyInfo");
  line.parse();

  print_key(*AnyKey::read_public(path), &AnyKey::write_public, format);
}

}  // namespace ferrule::tool
