// NIST's DRBGVS. A case lists its inputs in the order of the calls that take them.
#include "ferrule/crypto/hmac_drbg.hpp"

#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {

void hmac_drbg_cavp(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    HmacDrbg drbg{hash_named(known.heading({"SHA"}))};
    expect_ok(drbg.instantiate(known.bytes("EntropyInput"), known.bytes("Nonce"),
                               known.bytes("PersonalizationString")));
    if (known.has("EntropyInputReseed")) {
      expect_ok(
          drbg.reseed(known.bytes("EntropyInputReseed"), known.bytes("AdditionalInputReseed")));
    }

    const bool resists_prediction = known.text("PredictionResistance") == "True";
    const Buffer expected = known.bytes("ReturnedBits", known.number("ReturnedBitsLen") / 8);
    Buffer output(expected.size());
    Buffer additional_input;
    for (const Field& field : known.fields) {
      if (field.name == "AdditionalInput") {
        additional_input = field.bytes();
        if (!resists_prediction) expect_ok(drbg.generate(output, additional_input));
      } else if (field.name == "EntropyInputPR") {
        // SP 800-90A, 9.3.1, step 7: the reseed uses up the additional input.
        expect_ok(drbg.reseed(field.bytes(), additional_input));
        expect_ok(drbg.generate(output));
      }
    }
    expect_equal(output, expected, "the last output");
  });
}

}  // namespace ferrule::conformance
