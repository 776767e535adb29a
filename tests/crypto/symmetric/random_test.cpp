// The DRBGs against OpenSSL's, and Random against sources that misbehave.
#include "ferrule/crypto/random.hpp"

#include <openssl/core_names.h>
#include <openssl/evp.h>

#include <functional>
#include <memory>

#include "ferrule/crypto/ctr_drbg.hpp"
#include "support/testing.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// OpenSSL's HMAC_DRBG over a digest, or its CTR_DRBG over AES, fed by its test source.
class ReferenceDrbg {
 public:
  ReferenceDrbg(std::string primitive, Buffer entropy, Buffer nonce, Bytes personalization,
                int derives = 1)
      : source_{make("TEST-RAND", nullptr)},
        drbg_{make(primitive.starts_with("AES") ? "CTR-DRBG" : "HMAC-DRBG", source_.get())} {
    unsigned strength = 256;
    const std::array seed{
        OSSL_PARAM_construct_uint(OSSL_RAND_PARAM_STRENGTH, &strength),
        OSSL_PARAM_construct_octet_string(OSSL_RAND_PARAM_TEST_ENTROPY, entropy.data(),
                                          entropy.size()),
        OSSL_PARAM_construct_octet_string(OSSL_RAND_PARAM_TEST_NONCE, nonce.data(), nonce.size()),
        OSSL_PARAM_construct_end()};
    REQUIRE(EVP_RAND_instantiate(source_.get(), strength, 0, nullptr, 0, seed.data()) == 1);
    std::string mac = "HMAC";
    const char* const kind =
        primitive.starts_with("AES") ? OSSL_DRBG_PARAM_CIPHER : OSSL_DRBG_PARAM_DIGEST;
    const std::array choice{OSSL_PARAM_construct_utf8_string(OSSL_DRBG_PARAM_MAC, mac.data(), 0),
                            OSSL_PARAM_construct_utf8_string(kind, primitive.data(), 0),
                            OSSL_PARAM_construct_int(OSSL_DRBG_PARAM_USE_DF, &derives),
                            OSSL_PARAM_construct_end()};
    REQUIRE(EVP_RAND_instantiate(drbg_.get(), 0, 0, personalization.data(), personalization.size(),
                                 choice.data()) == 1);
  }

  void reseed(Buffer entropy, Bytes extra) {
    const std::array seed{OSSL_PARAM_construct_octet_string(OSSL_RAND_PARAM_TEST_ENTROPY,
                                                            entropy.data(), entropy.size()),
                          OSSL_PARAM_construct_end()};
    REQUIRE(EVP_RAND_CTX_set_params(source_.get(), seed.data()) == 1);
    REQUIRE(EVP_RAND_reseed(drbg_.get(), 0, nullptr, 0, extra.data(), extra.size()) == 1);
  }

  Buffer generate(std::size_t size, Bytes extra) {
    Buffer output(size);
    REQUIRE(EVP_RAND_generate(drbg_.get(), output.data(), size, 0, 0, extra.data(), extra.size()) ==
            1);
    return output;
  }

 private:
  using Context = std::unique_ptr<EVP_RAND_CTX, decltype(&EVP_RAND_CTX_free)>;

  static Context make(const char* name, EVP_RAND_CTX* parent) {
    EVP_RAND* const method = EVP_RAND_fetch(nullptr, name, nullptr);
    Context context{EVP_RAND_CTX_new(method, parent), &EVP_RAND_CTX_free};
    EVP_RAND_free(method);
    return context;
  }

  Context source_, drbg_;
};

// A source that gives whatever `sample` says for each position, `chunk` bytes to a call.
struct Scripted {
  std::function<Result<std::uint8_t>(std::size_t)> sample;
  std::size_t chunk = 1000;
  std::size_t position = 0;

  EntropySource source(std::uint8_t bits_per_byte = 8) { return {&read, this, bits_per_byte}; }

  static Result<std::size_t> read(void* context, MutableBytes output) {
    auto& self = *static_cast<Scripted*>(context);
    output = output.first(std::min(output.size(), self.chunk));
    for (std::uint8_t& byte : output) {
      const Result<std::uint8_t> next = self.sample(self.position++);
      FERRULE_TRY(next.status());
      byte = next.value();
    }
    return output.size();
  }
};

std::uint8_t noise(std::size_t position) {
  return static_cast<std::uint8_t>(Seeded{position}.next());
}

Buffer noise_from(std::size_t position, std::size_t size) {
  Buffer samples(size);
  for (std::uint8_t& sample : samples) sample = noise(position++);
  return samples;
}

void check_refused(Random& random, Status expected) {
  Buffer output(32, 0xee);
  CHECK(random.fill(output) == expected);
  CHECK(output == Buffer(32, 0));
}

void check_refused(const EntropySource& source, Status expected) {
  Random random{source};
  check_refused(random, expected);
}

}  // namespace

TEST_CASE("HMAC_DRBG matches OpenSSL") {
  Seeded seeded{1};
  for (const HashAlgorithm* algorithm : {&sha224, &sha256, &sha384, &sha512}) {
    const Buffer entropy = seeded.bytes(32), nonce = seeded.bytes(16), label = seeded.bytes(9);
    ReferenceDrbg expected{algorithm->name, entropy, nonce, label};
    HmacDrbg drbg{*algorithm};
    REQUIRE_OK(drbg.instantiate(entropy, nonce, label));
    for (std::size_t size = 1; size < 150; size += 7) {
      const Buffer extra = seeded.bytes(size % 2 * size);
      Buffer output(size);
      CHECK_OK(drbg.generate(output, extra));
      CHECK(output == expected.generate(size, extra));
    }
  }
}

TEST_CASE("HMAC_DRBG refuses to run unseeded or on a short seed") {
  HmacDrbg drbg{sha256};
  Buffer output(HmacDrbg::max_request_size + 1);
  CHECK(drbg.instantiate(Buffer(31), Buffer(16)) == Status::seed_too_short);
  CHECK(drbg.generate(output) == Status::wrong_state);
  CHECK(drbg.reseed(Buffer(32)) == Status::wrong_state);
  REQUIRE_OK(drbg.instantiate(Buffer(32), Buffer(16)));
  CHECK(drbg.generate(output) == Status::output_too_long);
}

TEST_CASE("CTR_DRBG matches OpenSSL, with and without its derivation function") {
  Seeded seeded{2};
  for (std::size_t round = 0; round < 6; ++round) {
    const std::size_t key_size = 16 + round / 2 * 8;
    const bool derives = round % 2 == 0;
    CtrDrbg drbg{key_size, CtrDrbg::DerivationFunction{derives}};
    const Buffer entropy = seeded.bytes(drbg.seed_size()), nonce = seeded.bytes(16);
    const Buffer label = seeded.bytes(9);
    ReferenceDrbg expected{"AES-" + std::to_string(8 * key_size) + "-CTR", entropy, nonce, label,
                           derives ? 1 : 0};
    REQUIRE_OK(drbg.instantiate(entropy, derives ? nonce : Buffer{}, label));
    for (std::size_t size = 1; size < 150; size += 7) {
      const Buffer extra = seeded.bytes(size % 2 * (derives ? size : size % 33));
      if (size % 3 == 0) {
        const Buffer fresh = seeded.bytes(drbg.seed_size());
        CHECK_OK(drbg.reseed(fresh, extra));
        expected.reseed(fresh, extra);
      }
      Buffer output(size);
      CHECK_OK(drbg.generate(output, extra));
      CHECK(output == expected.generate(size, extra));
    }
  }
}

TEST_CASE("CTR_DRBG names a wrong state or length, and writes nothing") {
  Buffer output(16, 0x77), too_much(CtrDrbg::max_request_size + 1);
  CHECK(CtrDrbg{20}.instantiate(Buffer(32), {}) == Status::wrong_key_size);
  CHECK(CtrDrbg{32}.instantiate(Buffer(31), Buffer(16)) == Status::seed_too_short);
  CtrDrbg drbg{16, CtrDrbg::DerivationFunction::off};
  CHECK(drbg.instantiate(Buffer(31), {}) == Status::seed_too_short);
  CHECK(drbg.instantiate(Buffer(33), {}) == Status::input_too_long);
  CHECK(drbg.instantiate(Buffer(32), Buffer(8)) == Status::wrong_nonce_size);
  CHECK(drbg.generate(output) == Status::wrong_state);
  CHECK(drbg.reseed(Buffer(32)) == Status::wrong_state);
  REQUIRE_OK(drbg.instantiate(Buffer(32), {}));
  CHECK(drbg.generate(output, Buffer(33)) == Status::input_too_long);
  CHECK(drbg.generate(too_much) == Status::output_too_long);
  CHECK(output == Buffer(16, 0x77));
}

TEST_CASE("Random is HMAC_DRBG on the samples after the start-up test, however they arrive") {
  const Bytes serial = bytes_of("serial 42");
  for (const std::size_t chunk : {1U, 7U, 1000U}) {
    Scripted scripted{noise, chunk};
    Random random{scripted.source(), serial};
    Buffer output(40);
    CHECK_OK(random.fill(output));
    ReferenceDrbg expected{"sha256", noise_from(1024, 32), noise_from(1056, 16), serial};
    CHECK(output == expected.generate(40, {}));
  }
}

TEST_CASE("Random runs the mechanism it names, and reseeds each time to resist prediction") {
  const Bytes serial = bytes_of("serial 42");
  for (const auto& [mechanism, name] : {std::pair{&hmac_drbg_sha256, "sha256"},
                                        {&ctr_drbg_aes128, "AES-128-CTR"},
                                        {&ctr_drbg_aes256, "AES-256-CTR"}}) {
    for (const auto resistance : {PredictionResistance::off, PredictionResistance::on}) {
      Scripted scripted{noise};
      Random random{scripted.source(), *mechanism, resistance, serial};
      ReferenceDrbg expected{name, noise_from(1024, 32), noise_from(1056, 16), serial};
      for (std::size_t request = 0; request < 3; ++request) {
        if (request != 0 && resistance == PredictionResistance::on) {
          expected.reseed(noise_from(1024 + 48 * request, 48), {});
        }
        Buffer output(40);
        CHECK_OK(random.fill(output));
        CHECK(output == expected.generate(40, {}));
      }
    }
  }
}

TEST_CASE("a weaker source is read for longer") {
  Scripted scripted{noise};
  Random random{scripted.source(1)};
  CHECK_OK(random.reseed());
  CHECK(scripted.position == 1024 + 384);
}

TEST_CASE("an absent, silent or misdescribed source is a named error, with no output") {
  check_refused(EntropySource{nullptr, nullptr, 8}, Status::entropy_unavailable);
  Scripted silent{noise, 0};
  check_refused(silent.source(), Status::entropy_unavailable);
  Scripted good{noise};
  check_refused(good.source(0), Status::entropy_claim_invalid);
  check_refused(good.source(9), Status::entropy_claim_invalid);
}

TEST_CASE("a constant or biased source is a named error, with no output") {
  for (std::uint8_t bits = 1; bits <= 8; ++bits) {
    Scripted constant{[](std::size_t) { return std::uint8_t{0x2a}; }};
    check_refused(constant.source(bits), Status::entropy_stuck);
    Scripted biased{[](std::size_t i) { return i % 4 == 3 ? noise(i) : std::uint8_t{1}; }};
    check_refused(biased.source(bits), Status::entropy_biased);
  }
}

TEST_CASE("the repetition test passes a run one short of its cutoff") {
  const auto with_run = [](std::size_t length) {
    return Scripted{[=](std::size_t i) { return noise(i >= 100 && i < 100 + length ? 100 : i); }};
  };
  Scripted five = with_run(5), six = with_run(6);
  CHECK_OK(Random{five.source()}.reseed());
  check_refused(six.source(), Status::entropy_stuck);
}

TEST_CASE("the proportion test passes a window one short of its cutoff") {
  const auto with_matches = [](std::size_t count) {
    return Scripted{[=](std::size_t i) {
      return i % 2 == 0 && i < 2 * count ? std::uint8_t{0} : std::max(noise(i), std::uint8_t{1});
    }};
  };
  Scripted eighteen = with_matches(18), nineteen = with_matches(19);
  CHECK_OK(Random{eighteen.source()}.reseed());
  check_refused(nineteen.source(), Status::entropy_biased);
}

TEST_CASE("a source that fails midway stops the output until it is healthy again") {
  bool broken = false;
  Scripted flaky{[&](std::size_t i) -> Result<std::uint8_t> {
    if (broken && i % 16 == 15) return Status::entropy_failed;
    return noise(i);
  }};
  Random random{flaky.source()};
  std::array<std::uint8_t, 1> output{};
  CHECK_OK(random.fill(output));
  broken = true;
  for (std::uint32_t i = 1; i < Random::reseed_interval; ++i) REQUIRE_OK(random.fill(output));
  check_refused(random, Status::entropy_failed);
  check_refused(random, Status::entropy_failed);

  broken = false;
  const std::size_t before = flaky.position;
  CHECK_OK(random.fill(output));
  CHECK(flaky.position - before == 1024 + 48);
}

TEST_CASE("the host's own source seeds generators that differ, for requests of any size") {
  Random first{board_entropy}, second{board_entropy};
  Buffer left(HmacDrbg::max_request_size + 32), right(32);
  CHECK_OK(first.fill(left));
  CHECK_OK(second.fill(right));
  CHECK(buffer_of(Bytes{left}.first(32)) != right);
  CHECK(buffer_of(Bytes{left}.last(32)) != Buffer(32));
}
