// The examples of SP 800-38B, and NIST's CMACVS.
#include "ferrule/crypto/cmac.hpp"

#include "conformance/families/block_keys.hpp"
#include "conformance/formats/rsp.hpp"

namespace ferrule::conformance {
namespace {

template <class Cipher>
void expect_cmac(const BlockKey<Cipher>& key, Bytes message, Bytes tag, bool genuine) {
  expect_verdict(cmac_verify(key, message, tag), genuine, {Status::tag_mismatch});
  if (!genuine) return;
  Buffer made(tag.size());
  expect_ok(cmac(key, message, made));
  expect_equal(made, tag, "the tag");
}

}  // namespace

void cmac_examples(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const auto check = [&]<class Cipher>(const BlockKey<Cipher>& key) {
      expect_cmac(key, known.bytes("MESSAGE"), known.bytes("OUTPUT", Cipher::block_size), true);
    };
    if (known.has("KEY")) return check(AesKey{known.bytes("KEY")});
    with_des_key(known, {"KEY1", "KEY2", "KEY3"}, check);
  });
}

void cmac_cavp(VectorFile& file) {
  file.run(read_rsp(file), [&](const Case& known) {
    const Buffer tag = known.bytes("Mac", known.number("Tlen"));
    if (tag.size() < min_cmac_tag_size) throw Skip{"no tags under 4 bytes"};
    const bool genuine = file.name().starts_with("CMACGen") || known.should_pass();
    const auto check = [&](const auto& key) {
      expect_cmac(key, bytes_or_none(known, "Msg", known.number("Mlen")), tag, genuine);
    };
    if (known.has("Key")) return check(AesKey{known.bytes("Key")});
    with_des_key(known, {"Key1", "Key2", "Key3"}, check);
  });
}

}  // namespace ferrule::conformance
