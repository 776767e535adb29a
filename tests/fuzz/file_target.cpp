// DER, PEM files of certificates and CRLs, and the names that people type.
#include "base/der.hpp"
#include "base/memory.hpp"
#include "ferrule/pki/files.hpp"
#include "ferrule/pki/peer_name.hpp"
#include "fuzz/fixtures.hpp"
#include "fuzz/mutators.hpp"
#include "pki/calendar.hpp"
#include "pki/names.hpp"
#include "pki/subject_writer.hpp"

namespace ferrule::fuzz {
namespace {

template <class Write>
void demand_written_alike(Bytes encoding, Write write) {
  Buffer again(encoding.size());
  Writer writer{again};
  write(writer);
  demand(same_bytes(writer.written(), encoding), "DER has one encoding of a value");
}

// Reads every element, at any depth, as every type.
void walk_der(Bytes input) {
  for (std::vector<Reader> levels{Reader{input}}; !levels.empty();) {
    const der::Element element = der::element(levels.back());
    if (levels.back().status() != Status::ok) {
      levels.pop_back();
      continue;
    }
    demand_written_alike(element.encoding,
                         [&](Writer& writer) { der::write(writer, element.tag, element.content); });
    const auto read_as = [&](auto read) {
      Reader reader{element.encoding};
      read(reader);
    };
    read_as(der::small_integer), read_as(der::boolean), read_as(der::oid);
    read_as(der::bit_string), read_as(der::named_bits), read_as(pki::read_time);
    Reader reader{element.encoding};
    if (const Bytes number = der::unsigned_integer(reader); reader.status() == Status::ok) {
      demand_written_alike(element.encoding,
                           [&](Writer& writer) { der::write_unsigned(writer, number); });
    }
    levels.emplace_back(element.content);
  }
}

bool read_bundle(decltype(pki::read_certificates)& read, Bytes file) {
  const Buffer blank(file.size() * 3 / 4, 0xee);
  Buffer output = blank, in_place = buffer_of(file);
  pki::Failure failure;
  const Result<pki::Bundle> bundle = read(file, output, &failure);
  demand(bundle.status() != Status::output_too_small, "three quarters of the file is enough");
  demand(failure.status == bundle.status(), "the failure has the status");
  const Result<pki::Bundle> same = read(in_place, in_place, nullptr);
  demand(same.status() == bundle.status() && same_bytes(same->der(), bundle->der()),
         "a file can be read into its own memory");
  if (!bundle) {
    demand(output == blank && same_bytes(in_place, file), "a failure writes nothing");
    demand_description(failure);
  }
  Reader items{bundle->der()};
  while (!items.empty()) der::element(items, der::Tag::sequence);
  demand(items.status() == Status::ok, "a bundle is made of whole elements");
  return bundle.status() == Status::ok;
}

bool read_names(std::string_view text) {
  Buffer name(2048);
  Writer writer{name};
  const bool is_subject = pki::write_subject(writer, text) == Status::ok;
  if (is_subject) {
    Reader reader{writer.written()};
    pki::read_name(reader);
    demand(reader.finish() == Status::ok, "a subject that is written can be read");
  }
  const pki::PeerName peer{text};
  demand(!peer.is_ip() || peer.status() == Status::ok, "an address is a sound name");
  return is_subject || peer.status() == Status::ok;
}

bool run_file(Bytes input) {
  walk_der(input);
  const bool has_certificates = read_bundle(pki::read_certificates, input);
  const bool has_lists = read_bundle(pki::read_crls, input);
  return read_names(text_of(input)) || has_certificates || has_lists;
}

std::vector<Buffer> file_seeds() {
  using namespace test;
  const TestCertificate root = ca("/CN=Root", TestKey::ed25519()).self_signed();
  const TestCertificate own = leaf("DNS:example.com").signed_by(root);
  const Buffer list = CrlDraft{.revoked = {own}}.signed_by(root);
  std::vector<Buffer> seeds{root.der, bundle_of({own, root}), list, joined({list, list})};
  for (const std::string& text : std::initializer_list<std::string>{
           root.pem(), "Before\r\n" + own.pem() + "Between\n" + root.pem() + '\0',
           "\xef\xbb\xbf" + own.key.pem() + to_pem("X509 CERTIFICATE", root.der, 76),
           to_pem("X509 CRL", list) + root.pem(),
           to_pem("ENCRYPTED PRIVATE KEY", {}) + to_pem("PUBLIC KEY", {}) +
               to_pem("CERTIFICATE REQUEST", {}) + to_pem("X509 CRL", list),
           "CN=device-1,O=Example\\, Inc,C=SE", "/DC=example/L=G\\xc3\\xb6teborg/serialNumber=1",
           "example.com.", "192.0.2.1", "[2001:db8::192.0.2.1]"}) {
    seeds.push_back(buffer_of(bytes_of(text)));
  }
  return seeds;
}

}  // namespace

Target file_target() {
  return {"file", "were read", run_file, file_seeds,
          [](Buffer& input, test::Seeded& seeded) { mutate_der(input, seeded); }};
}

}  // namespace ferrule::fuzz
