// RFC 6229.
#include "ferrule/crypto/arc4.hpp"

#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {

void arc4_stream(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    legacy::Arc4Stream stream{known.bytes("KEY")};
    Buffer skipped(known.number("OFFSET")), text = known.bytes("PLAINTEXT");
    expect_ok(stream.crypt(skipped, skipped));
    expect_ok(stream.crypt(text, text));
    expect_equal(text, known.bytes("CIPHERTEXT"), "the ciphertext");
  });
}

}  // namespace ferrule::conformance
