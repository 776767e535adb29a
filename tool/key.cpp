// ferrule key generate ALGORITHM [--out FILE [--force]] [FORMAT]
// ferrule key public [FILE] [FORMAT]
#include <unistd.h>

#include "tool/any_key.hpp"
#include "tool/private_file.hpp"

namespace ferrule::tool {
namespace {

void add_format_options(CommandLine& line, pki::KeyFormat& format, const char* traditional) {
  line.flag("--der", format.der, "Write DER, in place of PEM");
  line.flag("--traditional", format.traditional, traditional);
  line.flag("--compressed", format.compressed, "Compress the point of an EC key");
}

using KeyText = Secret<pki::max_key_file_size(pki::KeyType::ml_dsa_87)>;  // The largest.

Bytes encode(const AnyKey& key, decltype(&AnyKey::write_public) write, pki::KeyFormat format,
             KeyText& text) {
  const Result<std::size_t> size = (key.*write)(text, format);
  check(size.status(), pki::name(key.type()));
  return text.first(size.value());
}

}  // namespace

void key_generate_command(CommandLine& line) {
  std::string algorithm;
  std::string path = "-";
  bool may_replace = false;
  pki::KeyFormat format;
  line.required("ALGORITHM", algorithm, AnyKey::algorithm_names());
  line.optional("--out", path, "A new file for the key, in place of standard output", "FILE");
  line.flag("--force", may_replace, "Replace that file if it exists");
  add_format_options(line, format,
                     "Write PKCS #1, SEC 1 or OpenSSL's DSA key, in place of PKCS #8");
  line.parse();
  std::optional<PrivateFile> file;
  if (path != "-") file.emplace(path, "write the key to");
  if (may_replace && !file) throw UsageError{"--force needs --out FILE"};
  if (file && file->exists() && !may_replace) {
    throw Failure{"'" + path + "' exists; name another file, or replace it with --force"};
  }

  const std::unique_ptr<AnyKey> key = AnyKey::generate(algorithm);
  if (key->is_legacy()) note("warning: " + algorithm + " is only for systems that have no other");
  KeyText text;
  const Bytes encoded = encode(*key, &AnyKey::write_private, format, text);
  if (file) return may_replace ? file->replace(encoded) : file->create(encoded);
  keep_private(STDOUT_FILENO, "the key's file");
  print(encoded);
}

void key_public_command(CommandLine& line) {
  std::string path = "-";
  pki::KeyFormat format;
  line.optional("FILE", path, "A key or a certificate; standard input if it is left out, or is -");
  add_format_options(line, format, "For RSA: write PKCS #1, in place of SubjectPublicKeyInfo");
  line.parse();

  KeyText text;
  print(encode(*AnyKey::read_public(path), &AnyKey::write_public, format, text));
}

}  // namespace ferrule::tool
