#include "ferrule/crypto/key_wrap.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// RFC 3394, 4.1, and RFC 5649, section 6.
constexpr auto kw_key = hex_literal("000102030405060708090a0b0c0d0e0f");
constexpr auto kw_secret = hex_literal("00112233445566778899aabbccddeeff");
constexpr auto kw_wrapped = hex_literal("1fa68b0a8112b447aef34bd8fb5a7b829d3e862371d2cfe5");
constexpr auto kwp_key = hex_literal("5840df6e29b02af1ab493b705bf16ea1ae8338f4dcc176a8");
constexpr auto kwp_secret = hex_literal("c37b7e6492584340bed12207808941155068f738");
constexpr auto kwp_wrapped =
    hex_literal("138bdeaa9b8fa7fc61f97742e72248ee5ae6ae5360d1ae6a5f54f373fa543b6a");

template <auto Wrap, auto Unwrap, std::size_t Size>
Status check_wrap(const AesKey& key, Bytes inner, const std::array<std::uint8_t, Size>& wrapped) {
  std::array<std::uint8_t, Size> output{};
  FERRULE_TRY(Wrap(key, inner, output).status());
  FERRULE_TRY(expect(output, wrapped));
  const Result<std::size_t> size = Unwrap(key, wrapped, output);
  FERRULE_TRY(expect_acceptance(size.status(), Status::decryption_failed));
  if (size.value() != inner.size()) return Status::self_test_failed;
  FERRULE_TRY(expect(output, inner));
  return expect_refusal(Unwrap(key, spoilt(wrapped), output).status(), Status::decryption_failed);
}

}  // namespace

Status aes_key_wrap(Route route) {
  FERRULE_TRY(check_wrap<key_wrap, key_unwrap>(AesKey{kw_key, route}, kw_secret, kw_wrapped));
  return check_wrap<key_wrap_padded, key_unwrap_padded>(AesKey{kwp_key, route}, kwp_secret,
                                                        kwp_wrapped);
}

}  // namespace ferrule::selftest
