// PBKDF2 and the TLS 1.2 PRF.
#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"
#include "conformance/formats/vec.hpp"
#include "ferrule/crypto/pbkdf2.hpp"
#include "ferrule/crypto/tls12_prf.hpp"

namespace ferrule::conformance {
namespace {

void expect_pbkdf2(const HashAlgorithm& algorithm, Bytes password, Bytes salt,
                   std::size_t iterations, Bytes expected) {
  Buffer output(expected.size());
  expect_ok(pbkdf2(algorithm, password, salt, static_cast<std::uint32_t>(iterations), output));
  expect_equal(output, expected, "the key");
}

// RFC 6070 writes a zero byte as \0.
Buffer unescaped(std::string_view text) {
  Buffer bytes;
  while (!text.empty()) {
    const bool is_zero = text.starts_with("\\0");
    bytes.push_back(is_zero ? 0 : static_cast<std::uint8_t>(text.front()));
    text.remove_prefix(is_zero ? 2 : 1);
  }
  return bytes;
}

Buffer joined(Buffer first, const Buffer& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

// The hash is the end of the file's name, as in rfc-6070-PBKDF2-SHA1.txt.
void pbkdf2_rfc(VectorFile& file) {
  const std::string_view stem = file.name().substr(0, file.name().rfind('.'));
  file.run(read_rsp(file), [&](const Case& known) {
    expect_pbkdf2(hash_named(stem.substr(stem.rfind('-') + 1)), unescaped(known.text("PASSWORD")),
                  unescaped(known.text("SALT")), known.number("ITERATIONS"),
                  known.bytes("DERIVED_KEY", known.number("LENGTH")));
  });
}

void pbkdf2_botan(VectorFile& file) {
  file.run(read_vec(file, "Output"), [](const Case& known) {
    constexpr std::string_view with_hmac = "PBKDF2(HMAC(";
    const std::string_view heading = known.heading({"PBKDF2("});
    if (!heading.starts_with(with_hmac)) throw Skip{"no " + std::string{heading}};
    expect_pbkdf2(hash_named(heading.substr(with_hmac.size())), bytes_of(known.text("Passphrase")),
                  known.bytes("Salt"), known.number("Iterations"), known.bytes("Output"));
  });
}

// NIST's vectors for SP 800-135.
void tls12_prf_cavp(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    constexpr std::string_view version = "TLS 1.2, ";
    const std::string_view heading = known.heading({"TLS "});
    if (!heading.starts_with(version)) throw Skip{"no " + std::string{heading}};
    const HashAlgorithm& algorithm = hash_named(heading.substr(version.size()));

    Buffer master_secret(48), key_block(known.number("key block length") / 8);
    expect_ok(
        tls12_prf(algorithm, known.bytes("pre_master_secret"), "master secret",
                  joined(known.bytes("clientHello_random"), known.bytes("serverHello_random")),
                  master_secret));
    expect_equal(master_secret, known.bytes("master_secret"), "the master secret");
    expect_ok(tls12_prf(algorithm, master_secret, "key expansion",
                        joined(known.bytes("server_random"), known.bytes("client_random")),
                        key_block));
    expect_equal(key_block, known.bytes("key_block"), "the key block");
  });
}

}  // namespace ferrule::conformance
