// NIST's KASVS for finite fields, RFC 5114, and OpenSSL's cases on the groups of RFC 7919.
#include "ferrule/crypto/dh.hpp"

#include <map>
#include <sstream>

#include "base/memory.hpp"
#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"
#include "ferrule/pki/key_files.hpp"

namespace ferrule::conformance {
namespace {

// Everything that a party checks. Status::key_pair_mismatch stands for any number that differs.
Status agree_as_party(const Case& known, const DhParameters& parameters) {
  const DhPublicKey peer{parameters, known.integer("YstatCAVS", 1)};
  const DhPublicKey claimed{parameters, known.integer("YstatIUT", 1)};
  const DhPrivateKey key{parameters, known.integer("XstatIUT", 1)};
  DhPublicKey derived;
  Buffer secret(parameters.size());
  FERRULE_TRY(claimed.status());
  FERRULE_TRY(derived.derive(key));
  FERRULE_TRY(dh(key, peer, secret));
  const bool same =
      same_bytes(derived.bytes(), claimed.bytes()) && secret == known.integer("Z", secret.size());
  return same ? Status::ok : Status::key_pair_mismatch;
}

// The lines `name = value` of one paragraph, and its PEM block under the name "PEM".
struct Paragraph {
  std::size_t line = 0;
  std::map<std::string, std::string> values;
};

std::vector<Paragraph> read_paragraphs(std::string_view text) {
  std::vector<Paragraph> paragraphs(1);
  std::istringstream lines{std::string{text}};
  bool in_pem = false;
  std::size_t number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    const bool is_boundary = line.starts_with("-----");
    if (is_boundary || in_pem) {
      paragraphs.back().values["PEM"] += line;
      in_pem = in_pem != is_boundary;
      continue;
    }
    std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\r'; });
    const std::size_t equals = line.find('=');
    if (line.empty()) {
      paragraphs.push_back({number + 1, {}});
    } else if (!line.starts_with('#') && equals != std::string::npos) {
      paragraphs.back().values[line.substr(0, equals)] = line.substr(equals + 1);
    }
  }
  return paragraphs;
}

// The library's own constants must match the file's.
void expect_named_group(const DhParameters& parameters) {
  for (const DhParameters* group : {&ffdhe2048, &ffdhe3072, &ffdhe4096, &ffdhe6144, &ffdhe8192}) {
    if (parameters.is_same_group(*group)) return;
  }
  fail("the key is in no group of RFC 7919");
}

using Keys = std::map<std::string, std::string>;

void check_derivation(const Keys& keys, const Paragraph& paragraph) {
  const auto& values = paragraph.values;
  if (values.contains("KDFType")) throw Skip{"no " + values.at("KDFType")};
  const auto file_of = [&](const std::string& name) { return bytes_of(keys.at(name)); };
  std::array<std::array<std::uint8_t, pki::max_key_file_size(pki::KeyType::dh)>, 3> storage{};
  DhPrivateKey key;
  DhPublicKey peer, claimed;
  expect_ok(pki::read_private_key(file_of(values.at("Derive")), key, storage[0]));
  expect_ok(pki::read_public_key(file_of(values.at("PeerKey")), peer, storage[1]));
  expect_ok(pki::read_public_key(file_of(values.at("Derive") + "-pub"), claimed, storage[2]));
  expect_named_group(key.parameters());
  Buffer secret(key.parameters().size());
  expect_ok(dh(key, peer, secret));
  // The file leaves out leading zeros unless it asks for padding.
  const Case known{paragraph.line, {{"SharedSecret", values.at("SharedSecret")}}, {}};
  expect_equal(secret, known.integer("SharedSecret", secret.size()), "the secret");

  DhPublicKey derived;
  expect_ok(derived.derive(key));
  expect_equal(derived.bytes(), claimed.bytes(), "the public key");
}

}  // namespace

void dh_validity(VectorFile& file) {
  file.run(read_rsp(file, {"P"}), [](const Case& known) {
    const Buffer p = known.integer("P", 1), q = known.integer("Q", 1), g = known.integer("G", 1);
    const legacy::DhParameters parameters{{p, q, g}};  // Some have only 1024 bits.
    expect_ok(parameters.status());
    expect_verdict(
        agree_as_party(known, parameters), known.should_pass(),
        {Status::public_key_invalid, Status::private_key_out_of_range, Status::key_pair_mismatch});
  });
}

void dh_named_groups(VectorFile& file) {
  Keys keys;
  for (Paragraph& paragraph : read_paragraphs(file.text())) {
    auto& values = paragraph.values;
    for (const char* kind : {"PrivateKey", "PublicKey"}) {
      if (values.contains(kind)) keys[values[kind]] = values["PEM"];
    }
    if (values.contains("Derive"))
      file.run_one(paragraph.line, [&] { check_derivation(keys, paragraph); });
  }
}

}  // namespace ferrule::conformance
