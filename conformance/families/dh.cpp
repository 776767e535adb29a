// NIST's KASVS for finite fields, RFC 5114, and OpenSSL's cases on the groups of RFC 7919.
#include "ferrule/crypto/dh.hpp"

#include <map>
#include <sstream>

#include "base/der.hpp"
#include "base/memory.hpp"
#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"
#include "pki/base64.hpp"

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

// The lines `name = value` of one paragraph, and its block of base64 under the name "PEM".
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
    std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\r'; });
    const std::size_t equals = line.find('=');
    if (line.empty()) {
      paragraphs.push_back({number + 1, {}});
    } else if (line.starts_with("-----")) {
      in_pem = !in_pem;
    } else if (in_pem) {
      paragraphs.back().values["PEM"] += line;
    } else if (!line.starts_with('#') && equals != std::string::npos) {
      paragraphs.back().values[line.substr(0, equals)] = line.substr(equals + 1);
    }
  }
  return paragraphs;
}

struct NamedKey {
  const DhParameters* group = nullptr;
  Buffer number;
};

// From PKCS #8 or a SubjectPublicKeyInfo. The library's own constants must match the file's.
NamedKey read_key(const std::string& base64, bool is_private) {
  Buffer encoded(base64.size());
  encoded.resize(pki::decode_base64(bytes_of(base64), encoded).size);
  Reader file{encoded};
  Reader info{der::content(file, der::Tag::sequence)};
  if (is_private) der::small_integer(info);
  Reader algorithm{der::content(info, der::Tag::sequence)};
  der::oid(algorithm);
  Reader numbers{der::content(algorithm, der::Tag::sequence)};
  const Bytes p = der::unsigned_integer(numbers);
  const Bytes g = der::unsigned_integer(numbers);
  Reader key{is_private ? der::content(info, der::Tag::octet_string) : der::bit_string(info)};
  const Bytes number = der::unsigned_integer(key);
  expect_ok(key.finish());
  for (const DhParameters* group : {&ffdhe2048, &ffdhe3072, &ffdhe4096, &ffdhe6144, &ffdhe8192}) {
    if (same_bytes(p, group->numbers().p) && same_bytes(g, group->numbers().g)) {
      return {group, {number.begin(), number.end()}};
    }
  }
  fail("the key is in no group of RFC 7919");
}

using Keys = std::map<std::string, std::string>;

void check_derivation(const Keys& keys, const Paragraph& paragraph) {
  const auto& values = paragraph.values;
  if (values.contains("KDFType")) throw Skip{"no " + values.at("KDFType")};
  const NamedKey own = read_key(keys.at(values.at("Derive")), true);
  const NamedKey peer = read_key(keys.at(values.at("PeerKey")), false);
  const DhPrivateKey key{*own.group, own.number};
  Buffer secret(own.group->size());
  expect_ok(dh(key, {*peer.group, peer.number}, secret));
  // The file leaves out leading zeros unless it asks for padding.
  const Case known{paragraph.line, {{"SharedSecret", values.at("SharedSecret")}}, {}};
  expect_equal(secret, known.integer("SharedSecret", secret.size()), "the secret");

  DhPublicKey derived;
  expect_ok(derived.derive(key));
  const NamedKey claimed = read_key(keys.at(values.at("Derive") + "-pub"), false);
  expect_equal(derived.bytes(), DhPublicKey{*claimed.group, claimed.number}.bytes(),
               "the public key");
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
