// NIST's KWVS.
#include "ferrule/crypto/key_wrap.hpp"

#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {

void aes_key_wrap(VectorFile& file) {
  const bool padded = file.name().starts_with("KWP");
  const auto wrap = padded ? key_wrap_padded : key_wrap;
  const auto unwrap = padded ? key_unwrap_padded : key_unwrap;
  file.run(read_rsp(file), [&](const Case& known) {
    const AesKey key{known.bytes("K")};
    const Buffer wrapped = known.bytes("C", wrapped_key_size(known.number("PLAINTEXT LENGTH") / 8));
    const bool genuine = !known.has("FAIL");
    Buffer output(wrapped.size() - 8, 0xff);
    const Result<std::size_t> size = unwrap(key, wrapped, output);
    expect_verdict(size.status(), genuine, {Status::decryption_failed});
    if (!genuine) return expect_equal(output, Buffer(output.size()), "the output");

    const Buffer secret = known.bytes("P");
    expect_equal(Bytes{output}.first(size.value()), secret, "the secret");
    output.resize(wrapped.size());
    expect_ok(wrap(key, secret, output).status());
    expect_equal(output, wrapped, "the wrapped key");
  });
}

}  // namespace ferrule::conformance
