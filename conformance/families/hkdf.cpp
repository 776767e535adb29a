// RFC 5869, appendix A.
#include "ferrule/crypto/hkdf.hpp"

#include "conformance/algorithms.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {

void hkdf_rfc(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const HashAlgorithm& algorithm = hash_named(known.text("Hash"));
    Buffer key(algorithm.digest_size);
    expect_ok(hkdf_extract(algorithm, known.bytes("salt"), known.bytes("IKM"), key));
    expect_equal(key, known.bytes("PRK"), "the extracted key");

    const Buffer expected = known.bytes("OKM", known.number("L"));
    Buffer output(expected.size());
    expect_ok(
        hkdf(algorithm, known.bytes("salt"), known.bytes("IKM"), known.bytes("info"), output));
    expect_equal(output, expected, "the output");
  });
}

}  // namespace ferrule::conformance
