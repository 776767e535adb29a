// NIST's DRBGVS. A case lists its inputs in the order of the calls that take them.
#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"
#include "ferrule/crypto/ctr_drbg.hpp"
#include "ferrule/crypto/hmac_drbg.hpp"

namespace ferrule::conformance {
namespace {

template <class Drbg>
void expect_returned_bits(Drbg drbg, const Case& known) {
  expect_ok(drbg.instantiate(known.bytes("EntropyInput"), known.bytes("Nonce"),
                             known.bytes("PersonalizationString")));
  if (known.has("EntropyInputReseed")) {
    expect_ok(drbg.reseed(known.bytes("EntropyInputReseed"), known.bytes("AdditionalInputReseed")));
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
}

}  // namespace

void hmac_drbg_cavp(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    expect_returned_bits(HmacDrbg{hash_named(known.heading({"SHA"}))}, known);
  });
}

// A heading is such as "AES-128 use df".
void ctr_drbg_cavp(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const std::string heading{known.heading({"AES-", "3KeyTDEA"})};
    if (!heading.starts_with("AES-")) throw Skip{"no CTR_DRBG over 3DES, which NIST has withdrawn"};
    const auto derivation = CtrDrbg::DerivationFunction{heading.ends_with("use df")};
    expect_returned_bits(CtrDrbg{std::stoul(heading.substr(4)) / 8, derivation}, known);
  });
}

}  // namespace ferrule::conformance
