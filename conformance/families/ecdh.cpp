// NIST's ECC CDH primitive test, the validity test of KASVS, and RFC 7027.
#include "ferrule/crypto/ecdh.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {
namespace {

// The file opens with pairs such as [EC] [Curve selected: P-256]; a case is under [EC - SHA256].
std::string_view curve_of_parameter_set(const Case& known) {
  const std::string_view set = known.heading({"E"}).substr(0, 2);
  const std::vector<Field>& headings = known.inherited;
  const auto pair = std::adjacent_find(
      headings.begin(), headings.end(), [&](const Field& first, const Field& second) {
        return first.name == set && second.name.starts_with("Curve selected:");
      });
  if (pair == headings.end()) fail("no curve is selected for " + std::string{set});
  const std::string_view selection = pair[1].name;
  return selection.substr(selection.rfind(' ') + 1);
}

// Whether both public keys are valid, ours suits our private key, and the secret is the given one.
template <class Curve>
bool is_sound(const Case& known) {
  const EcPublicKey<Curve> peer{point_of(known, "QsCAVS", Curve::parameters)};
  const EcPublicKey<Curve> own{point_of(known, "QsIUT", Curve::parameters)};
  const EcPrivateKey<Curve> key{known.integer("dsIUT", Curve::private_key_size)};
  for (const Status status : {peer.status(), own.status(), key.status()}) {
    if (status == Status::point_not_on_curve || status == Status::wrong_key_size ||
        status == Status::private_key_out_of_range) {
      return false;
    }
    expect_ok(status);
  }
  EcPublicKey<Curve> derived;
  expect_ok(derived.derive(key));
  Buffer secret(Curve::shared_secret_size);
  expect_ok(ecdh(key, peer, secret));
  return same_bytes(derived.bytes(), own.bytes()) && secret == known.integer("Z", secret.size());
}

}  // namespace

void ecdh_primitive(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    with_curve(curve_in_heading(known), [&]<class Curve>(Curve) {
      const EcPrivateKey<Curve> key{known.integer("dIUT", Curve::private_key_size)};
      expect_public_key(key, point_of(known, "QIUT", Curve::parameters));
      const EcPublicKey<Curve> peer{point_of(known, "QCAVS", Curve::parameters)};
      Buffer secret(Curve::shared_secret_size);
      expect_ok(ecdh(key, peer, secret));
      expect_equal(secret, known.bytes("ZIUT"), "the shared secret");
    });
  });
}

void ecdh_brainpool(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    with_curve(known.text("curve"), [&]<class Curve>(Curve) {
      const auto point = [&](const std::string& name) {
        Buffer encoded = known.bytes("x_" + name);
        const Buffer y = known.bytes("y_" + name);
        encoded.insert(encoded.begin(), detail::uncompressed_point);
        encoded.insert(encoded.end(), y.begin(), y.end());
        return encoded;
      };
      for (const std::string sides : {"AB", "BA"}) {
        const EcPrivateKey<Curve> key{known.bytes(std::string{'d', sides[0]})};
        expect_public_key(key, point({'q', sides[0]}));
        Buffer secret(Curve::shared_secret_size);
        expect_ok(ecdh(key, EcPublicKey<Curve>{point({'q', sides[1]})}, secret));
        expect_equal(secret, known.bytes("x_Z"), "the shared secret");
      }
      expect_ok(EcPublicKey<Curve>{point("Z")}.status());  // ECDH itself has no use for y.
    });
  });
}

void ecdh_validity(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    with_curve(curve_of_parameter_set(known), [&]<class Curve>(Curve) {
      const bool sound = is_sound<Curve>(known);
      if (sound != known.should_pass()) {
        fail(sound ? "accepted, but must be refused" : "refused, but must be accepted");
      }
      if (!sound) return;
      const std::string_view heading = known.heading({"E"});
      const HashAlgorithm& algorithm = hash_named(heading.substr(heading.rfind(' ') + 1));
      expect_equal(digest_of(algorithm, known.integer("Z", Curve::shared_secret_size)),
                   known.bytes("CAVSHashZZ"), "the secret's digest");
    });
  });
}

}  // namespace ferrule::conformance
