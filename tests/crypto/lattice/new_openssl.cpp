#include "crypto/lattice/new_openssl.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace ferrule::test {
namespace {

// The shell expands these, so no path needs quoting here.
constexpr const char* candidates[] = {
    R"("${FERRULE_OPENSSL_ENV:-${XDG_CACHE_HOME:-$HOME/.cache}/ferrule/openssl}/bin/openssl")",
    "openssl"};

const std::string& openssl_command() {
  static const std::string found = []() -> std::string {
    for (const char* command : candidates) {
      const std::string probe =
          std::string{command} + " list -kem-algorithms 2>&1 | grep -q ML-KEM-768";
      if (std::system(probe.c_str()) == 0) return command;
    }
    return {};
  }();
  return found;
}

// In DER, a key's own encoding comes last.
Buffer tail(Bytes der, std::size_t size) {
  REQUIRE_GT(der.size(), size);
  return buffer_of(der.last(size));
}

std::string context_option(Bytes context) {
  return context.empty() ? "" : " -pkeyopt hexcontext-string:" + to_hex(context);
}

}  // namespace

bool has_new_openssl() {
  if (!openssl_command().empty()) return true;
  std::puts("SKIPPED: no OpenSSL 3.5 or later; ./run test installs one if micromamba is there");
  return false;
}

NewOpensslKey::NewOpensslKey(const std::string& name, Bytes seed, std::size_t private_size,
                             std::size_t public_size)
    : folder_{P_tmpdir "/ferrule-lattice-XXXXXX"} {
  REQUIRE(mkdtemp(folder_.data()) != nullptr);
  REQUIRE(run("genpkey -algorithm " + name + " -pkeyopt hexseed:" + to_hex(seed) +
              " -provparam ml-kem.output_formats=priv-only"
              " -provparam ml-dsa.output_formats=priv-only"
              " -outform DER -out key -outpubkey output"));
  expanded = tail(read("key"), private_size);
  public_key = tail(read("output"), public_size);
}

NewOpensslKey::~NewOpensslKey() {
  for (const char* file : {"/key", "/input", "/output", "/secret"}) {
    unlink((folder_ + file).c_str());
  }
  rmdir(folder_.c_str());
}

NewOpensslKey::Encapsulated NewOpensslKey::encapsulate(Bytes randomness) const {
  REQUIRE(run("pkeyutl -encap -inkey key -out output -secret secret -pkeyopt hexikme:" +
              to_hex(randomness)));
  return {read("output"), read("secret")};
}

Buffer NewOpensslKey::decapsulate(Bytes ciphertext) const {
  write("input", ciphertext);
  REQUIRE(run("pkeyutl -decap -inkey key -in input -secret secret"));
  return read("secret");
}

Buffer NewOpensslKey::sign(Bytes message, Bytes context, Bytes randomness) const {
  write("input", message);
  REQUIRE(run("pkeyutl -sign -inkey key -in input -out output -pkeyopt " +
              (randomness.empty() ? "deterministic:1" : "hextest-entropy:" + to_hex(randomness)) +
              context_option(context)));
  return read("output");
}

bool NewOpensslKey::verifies(Bytes message, Bytes context, Bytes signature) const {
  write("input", message);
  write("output", signature);
  return run("pkeyutl -verify -inkey key -in input -sigfile output" + context_option(context) +
             " >/dev/null 2>&1");
}

std::string NewOpensslKey::name_of(const MlKemParameters& set) {
  return "ML-KEM-" + std::to_string(256 * set.k);
}

std::string NewOpensslKey::name_of(const MlDsaParameters& set) {
  return "ML-DSA-" + std::to_string(10 * set.k + set.l);
}

bool NewOpensslKey::run(const std::string& arguments) const {
  return std::system(("cd " + folder_ + " && " + openssl_command() + " " + arguments).c_str()) == 0;
}

void NewOpensslKey::write(const char* file, Bytes contents) const {
  std::FILE* stream = std::fopen((folder_ + "/" + file).c_str(), "wb");
  REQUIRE(stream != nullptr);
  for (const std::uint8_t byte : contents) std::fputc(byte, stream);
  REQUIRE_EQ(std::fclose(stream), 0);
}

Buffer NewOpensslKey::read(const char* file) const {
  std::FILE* stream = std::fopen((folder_ + "/" + file).c_str(), "rb");
  REQUIRE(stream != nullptr);
  Buffer contents(1 << 14);
  contents.resize(std::fread(contents.data(), 1, contents.size(), stream));
  std::fclose(stream);
  return contents;
}

}  // namespace ferrule::test
