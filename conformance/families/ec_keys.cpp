// NIST's ECDSAVS: key pairs, and the validation of public keys.
#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {

void ec_key_pairs(VectorFile& file) {
  file.run(read_rsp(file, {"N"}), [](const Case& known) {
    with_curve(curve_in_heading(known), [&]<class Curve>(Curve) {
      const EcPrivateKey<Curve> key{known.integer("d", Curve::private_key_size)};
      expect_public_key(key, point_of(known, "Q", Curve::parameters));
    });
  });
}

void ec_public_keys(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    with_curve(curve_in_heading(known), [&]<class Curve>(Curve) {
      const EcPublicKey<Curve> key{point_of(known, "Q", Curve::parameters)};
      expect_verdict(key.status(), known.should_pass(),
                     {Status::point_not_on_curve, Status::wrong_key_size});
    });
  });
}

}  // namespace ferrule::conformance
