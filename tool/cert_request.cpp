// ferrule cert request --key FILE --subject CN=NAME [--name NAME]... [--der]
#include "ferrule/pki/request.hpp"
#include "tool/command.hpp"
#include "tool/credentials.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {

void cert_request_command(CommandLine& line) {
  std::string key_path;
  std::string subject;
  std::vector<std::string> name_texts;
  bool as_der = false;
  line.required("--key", key_path, "The private key: P-256, P-384, P-521, Ed25519 or RSA", "FILE");
  line.required("--subject", subject, "As in CN=device-1,O=Example", "SUBJECT");
  line.optional("--name", name_texts, "A DNS name or IP address to ask for; may be repeated",
                "NAME");
  line.flag("--der", as_der, "Write DER, not PEM");
  line.parse();

  const PrivateKeyFile key{key_path};
  std::vector<std::uint8_t> public_key(pki::max_key_file_size(key.key().type()));
  const Result<std::size_t> key_size = key.key().write_public(public_key, {.der = true});
  check(key_size.status(), key_path);
  public_key.resize(key_size.value());

  std::vector<pki::PeerName> names;
  std::size_t names_size = pki::Certificate::max_name_size;
  for (const std::string& text : name_texts) {
    names.emplace_back(text);
    names_size += text.size() + 18;
  }
  std::vector<std::uint8_t> workspace(
      pki::CertificateRequest::workspace_for(key.signer(), names_size));
  Random random{board_entropy};
  pki::CertificateRequest request{key.signer(), {subject, public_key, names}, random, workspace};
  const Status status = request.wait();
  if (status == Status::subject_malformed) {
    throw UsageError{"--subject '" + subject + "': " + message(status)};
  }
  if (status == Status::peer_name_malformed) {
    throw UsageError{"a --name is not a DNS name or an IP address; give the host alone, in ASCII"};
  }
  check(status, key_path);

  std::vector<std::uint8_t> output(2 * workspace.size());
  const Result<std::size_t> size = as_der ? request.write_der(output) : request.write_pem(output);
  check(size.status(), "the request");
  print(Bytes{output}.first(size.value()));
}

}  // namespace ferrule::tool
