// Certificates and keys as people save them.
#include "ferrule/pki/files.hpp"

#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;
using namespace std::string_literals;

namespace {

std::string replace_all(std::string text, const std::string& old_part, const std::string& part) {
  for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos; at += part.size()) {
    text.replace(at, old_part.size(), part);
  }
  return text;
}

std::vector<std::string> ways_to_save(const std::string& pem) {
  return {
      pem,
      pem + '\0',
      pem.substr(0, pem.size() - 1),
      replace_all(pem, "\n", "\r\n"),
      replace_all(pem, "\n", "\r"),
      replace_all(pem, "\n", ""),
      replace_all(pem, "\n", " "),
      replace_all(pem, "\n", " \n\n\t  "),
      replace_all(pem, "=", ""),
      "\xef\xbb\xbf" + pem,
      "0 s:CN = a\n----------\n" + replace_all(pem, "-----BEGIN", "Bag\n-----BEGIN") + "bye\0?"s,
      to_pem("EC PARAMETERS", from_hex("06082a8648ce3d030107")) + pem};
}

std::string text(Bytes bytes) { return std::string{text_of(bytes)}; }

// The file is copied to memory of exactly its size, so that the sanitizer sees any overrun.
struct Reading {
  Status certificates(const std::string& file) {
    const Buffer input = buffer_of(bytes_of(file));
    Buffer output(file.size() * 3 / 4);
    const Result<pki::Bundle> bundle = pki::read_certificates(input, output, &failure);
    der = buffer_of(bundle->der());
    return bundle.status();
  }

  template <class Curve = P256>
  Status key(const std::string& file) {
    EcPrivateKey<Curve> read;
    FERRULE_TRY(pki::read_private_key(buffer_of(bytes_of(file)), read, &failure));
    scalar.resize(Curve::private_key_size);
    return read.export_to(scalar);
  }

  Buffer der;
  Buffer scalar;
  pki::Failure failure;
};

struct Files : Chain, Reading {
  std::string pem = server.pem() + middle.pem();
  Buffer both = bundle_of({server, middle});
};

}  // namespace

TEST_CASE_FIXTURE(Files, "A key and a chain read the same however their file was saved") {
  for (const std::string& file : ways_to_save(server.pem() + server.key.pem() + middle.pem())) {
    CAPTURE(file);
    CHECK_OK(certificates(file));
    CHECK(der == both);
    CHECK_OK(key(file));
    CHECK(scalar == server.key.scalar());
  }
  for (const std::size_t width : {1U, 7U, 76U}) {
    CHECK_OK(certificates(to_pem("CERTIFICATE", server.der, width)));
    CHECK(der == server.der);
  }
}

TEST_CASE_FIXTURE(Files, "CRLs and public keys read the same however their file was saved") {
  const Buffer list = CrlDraft{}.signed_by(root), info = server.key.public_key_info();
  const std::string list_pem = to_pem("X509 CRL", list);
  const auto mixed = list_pem + server.key.pem() + to_pem("PUBLIC KEY", info) + pem + list_pem;
  for (const std::string& file : ways_to_save(mixed)) {
    CAPTURE(file);
    Buffer output(file.size());
    CHECK(text(pki::read_crls(bytes_of(file), output)->der()) == text(list) + text(list));
    EcPublicKey<P256> half;
    REQUIRE_OK(pki::read_public_key(bytes_of(file), half));
    output.resize(pki::write_public_key(half, output, {.der = true}).value());
    CHECK(output == info);
  }
}

TEST_CASE_FIXTURE(Files, "UTF-16 that was added to a plain file is named, not passed over") {
  std::string wide;
  for (const char character : middle.pem()) wide += {character, '\0'};
  CHECK(certificates(server.pem() + wide) == Status::text_is_utf16);
  CHECK(failure.offset == server.pem().size());
  CHECK(certificates(wide + server.pem()) == Status::text_is_utf16);
}

TEST_CASE_FIXTURE(Files, "A key or a PKCS #12 file is not taken for a damaged CRL") {
  CHECK(pki::read_crls(from_hex("3080 020103 3080"), {}).status() == Status::file_is_pkcs12);
  CHECK(pki::read_crls(root.key.pkcs8(), {}).status() == Status::no_crl);
  CHECK(pki::read_crls(root.key.encrypted_pkcs8(), {}).status() == Status::no_crl);
}

TEST_CASE_FIXTURE(Files, "DER is used where it lies, and PEM can be decoded over itself") {
  const Buffer padded = buffer_of(bytes_of(text(both) + "\r\n\0"s));
  const pki::Bundle bundle = pki::read_certificates(padded, {}).value();
  CHECK(bundle.der().data() == padded.data());
  CHECK(bundle.count() == 2);
  CHECK(buffer_of(bundle.front()) == server.der);

  Buffer file = buffer_of(bytes_of(pem));
  CHECK(pki::read_certificates(file, MutableBytes{file}.subspan(99)).status() ==
        Status::buffers_overlap);
  CHECK(buffer_of(pki::read_certificates(file, file)->der()) == both);
}

TEST_CASE_FIXTURE(Files, "A file that is refused is left whole") {
  pem[pem.size() - 40] = '*';
  Buffer file = buffer_of(bytes_of(pem));
  CHECK(pki::read_certificates(file, file).status() == Status::pem_bad_base64);
  CHECK(text(file) == pem);

  Buffer small(server.der.size() - 1);
  CHECK(pki::read_certificates(bytes_of(server.pem()), small, &failure).status() ==
        Status::output_too_small);
  CHECK(failure.expected.number == server.der.size());
  CHECK(small == Buffer(small.size()));
}

TEST_CASE_FIXTURE(Files, "Damage is reported with its offset") {
  const std::size_t second = server.pem().size();
  const auto check = [&](const std::string& file, Status status, std::size_t offset) {
    CHECK(certificates(file) == status);
    CHECK(failure.offset == offset);
  };
  check(std::string{pem}.replace(100, 1, "\\"), Status::pem_bad_base64, 100);
  CHECK_SAYS(describe(failure), "byte 100: ");
  check(std::string{pem}.replace(100, 1, "="), Status::pem_bad_base64, 101);
  check(pem.substr(0, pem.size() - 30), Status::pem_missing_end, second);
  check(replace_all(pem, "END CERTIFICATE", "END X"), Status::pem_missing_end, 0);
  check(pem.substr(1), Status::pem_missing_begin, pem.find("-----END") - 1);
  check(std::string{pem}.erase(second + 93, 65), Status::certificate_malformed, second);
  check(text(Bytes{both}.first(both.size() - 1)), Status::input_truncated, server.der.size());
}

TEST_CASE_FIXTURE(Files, "A file of another kind is named, in PEM and in DER") {
  struct Row {
    const char* label;
    Buffer der;
    Status as_certificate;
    Status as_key;
  };
  for (const Row& row : std::initializer_list<Row>{
           {"CERTIFICATE", server.der, Status::ok, Status::certificate_instead_of_key},
           {"PRIVATE KEY", root.key.pkcs8(), Status::key_instead_of_certificate, Status::ok},
           {"EC PRIVATE KEY", root.key.traditional(), Status::key_instead_of_certificate,
            Status::ok},
           {"ENCRYPTED PRIVATE KEY", root.key.encrypted_pkcs8(), Status::key_instead_of_certificate,
            Status::key_is_encrypted},
           {"PUBLIC KEY", root.key.public_key_info(), Status::file_is_public_key,
            Status::file_is_public_key},
           {"PKCS12", from_hex("3080 020103 3080"), Status::file_is_pkcs12, Status::file_is_pkcs12},
       }) {
    for (const std::string& file : {to_pem(row.label, row.der), text(row.der)}) {
      CAPTURE(std::string{row.label});
      CHECK(certificates(file) == row.as_certificate);
      CHECK(key(file) == row.as_key);
    }
  }
  const std::string older = replace_all(to_pem("EC PRIVATE KEY", server.der), "KEY-----\nMI",
                                        "KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: X,00\n\nMI");
  CHECK(key(pem + older) == Status::key_is_encrypted);
  CHECK(key(to_pem("OPENSSH PRIVATE KEY", server.der)) == Status::key_is_openssh);
  CHECK(certificates(to_pem("CERTIFICATE", root.key.pkcs8())) ==
        Status::key_instead_of_certificate);
  CHECK(certificates(pem + to_pem("TRUSTED CERTIFICATE", root.der)) ==
        Status::file_has_trust_settings);
  CHECK(certificates("\xff\xfe" + replace_all(pem, "-", "-\0"s)) == Status::text_is_utf16);
  CHECK(certificates("") == Status::no_certificate);
  CHECK(key("hello") == Status::no_private_key);
}

TEST_CASE_FIXTURE(Reading, "A key file tells its type, and is read only as that type") {
  for (const auto& [made, type] : {std::pair{TestKey::p384(), pki::KeyType::p384},
                                   {TestKey::p521(), pki::KeyType::p521},
                                   {TestKey::ed25519(), pki::KeyType::ed25519},
                                   {TestKey::rsa(), pki::KeyType::rsa}}) {
    for (const std::string& file : {made.pem(), text(made.pkcs8()), text(made.traditional())}) {
      CHECK(pki::private_key_type(bytes_of(file)).value() == type);
      CHECK(key(file) == Status::wrong_key_type);
      CHECK_SAYS(describe(failure), "expected P-256; found "s + name(type));
      if (type != pki::KeyType::p384) continue;
      CHECK_OK(key<P384>(file));
      CHECK(scalar == made.scalar());
    }
  }
}

TEST_CASE_FIXTURE(Reading, "A private number may lack or gain leading zeros, but not be zero") {
  const std::string curve = "a00a 06082a8648ce3d030107";
  const std::string five = std::string(62, '0') + "05";
  CHECK_OK(key(text(from_hex("3012 020101 040105" + curve))));
  CHECK(scalar == from_hex(five));
  CHECK_OK(key(text(from_hex("3032 020101 042100" + five + curve))));
  CHECK(scalar == from_hex(five));
  CHECK(key(text(from_hex("3032 020101 042101" + five + curve))) ==
        Status::private_key_out_of_range);
  CHECK(key(text(from_hex("3012 020101 040100" + curve))) == Status::private_key_out_of_range);
}

TEST_CASE_FIXTURE(Files, "No truncated file is read, and no damaged one harms the reader") {
  Seeded seeded{4};
  std::string key_pem = server.key.pem();
  std::string certificate_pem = server.pem();
  key_pem.pop_back();
  certificate_pem.pop_back();
  for (const std::string& file : {key_pem, certificate_pem, text(server.key.pkcs8()),
                                  text(server.key.traditional()), text(server.der)}) {
    for (std::size_t i = 0; i < file.size(); ++i) {
      CHECK(key(file.substr(0, i)) != Status::ok);
      CHECK(certificates(file.substr(0, i)) != Status::ok);
      std::string damaged = file;
      damaged[i] = static_cast<char>(seeded.next());
      const Status status = key(damaged);
      CHECK(status == failure.status);
      if (certificates(damaged) == Status::ok) CHECK(pki::Bundle{der}.count() == 1);
    }
  }
}
