// ferrule sign --key FILE [OPTIONS] FILE
// ferrule verify --key FILE --signature FILE [OPTIONS] FILE
#include <algorithm>

#include "tool/any_key.hpp"
#include "tool/spelling.hpp"

namespace ferrule::tool {
namespace {

constexpr std::size_t max_signature_file_size = 64 << 10;

// A second reader would get nothing, and sign or verify that.
void check_one_standard_input(std::initializer_list<std::string_view> paths) {
  if (std::count(paths.begin(), paths.end(), "-") > 1) {
    throw UsageError{"only one file can be standard input"};
  }
}

void warn_of_legacy(const AnyKey& key, const SignedFile& file) {
  if (key.is_legacy()) note("warning: DSA, and RSA of fewer than 2048 bits, are no longer safe");
  if (&file.hash() == &legacy::sha1 || &file.hash() == &legacy::md5) {
    note(std::string{"warning: collisions can be made for "} + file.hash().name);
  }
}

// The usual reasons that a right signature is refused.
std::string hint_for(const AnyKey& key, const SignedFile& file) {
  if (key.type() == pki::KeyType::rsa && !file.pss) return "; if it is PSS, add --pss";
  if (key.type() == pki::KeyType::sm2 && !file.id) {
    return "; if it is from OpenSSL 3.0, whose identity is empty by default, add --id ''";
  }
  return "";
}

// A line end is never stripped, since a signature's last byte can be anything.
std::string hint_for_misshapen(Bytes signature) {
  if (std::string hint = conversion_hint(signature); !hint.empty()) return hint;
  const std::string_view text = text_of(signature);
  const bool is_utf16 = text.starts_with("\xff\xfe");
  if (!is_utf16 && !text.ends_with('\n') && text.find("\r\n") == std::string_view::npos) return "";
  return "; it may have been saved or sent as text, which alters it: copy it again as binary";
}

}  // namespace

void sign_command(CommandLine& line) {
  std::string key_path;
  line.required("--key", key_path, "The private key", "FILE");
  SignedFile file{line};
  line.parse();
  check_one_standard_input({key_path, file.path});

  const std::unique_ptr<AnyKey> key = AnyKey::read_private(key_path);
  const std::vector<std::uint8_t> signature = key->sign_file(file);
  warn_of_legacy(*key, file);
  print(signature);
}

void verify_command(CommandLine& line) {
  std::string key_path, signature_path;
  line.required("--key", key_path, "A public key, a private key or a certificate", "FILE");
  line.required("--signature", signature_path, "In binary, as sign and OpenSSL write it", "FILE");
  SignedFile file{line};
  line.parse();
  check_one_standard_input({key_path, signature_path, file.path});

  const std::unique_ptr<AnyKey> key = AnyKey::read_public(key_path);
  const std::vector<std::uint8_t> signature = read_file(signature_path, max_signature_file_size);
  if (signature.empty()) throw Failure{signature_path + ": the file is empty"};
  const Status verdict = key->verify_file(file, signature);
  if (verdict == Status::signature_mismatch) {
    throw Failure{file.path + ": " + message(verdict) + hint_for(*key, file)};
  }
  if (verdict == Status::signature_malformed || verdict == Status::wrong_signature_size) {
    throw Failure{signature_path + ": " + message(verdict) + hint_for_misshapen(signature)};
  }
  check(verdict, pki::name(key->type()));
  warn_of_legacy(*key, file);
  print(file.path + ": OK\n");
}

}  // namespace ferrule::tool
