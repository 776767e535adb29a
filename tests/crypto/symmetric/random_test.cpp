// The DRBG against OpenSSL's, and Random against sources that misbehave.
#include "ferrule/crypto/random.hpp"

#include <openssl/core_names.h>
#include <openssl/evp.h>

#include <functional>
#include <memory>

#include "support/testing.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// OpenSSL's HMAC_DRBG, fed by its test source.
class ReferenceDrbg {
 public:
  ReferenceDrbg(std::string digest, Buffer entropy, Buffer nonce, Bytes personalization)
      : source_{make("TEST-RAND", nullptr)}, drbg_{make("HMAC-DRBG", source_.get())} {
    unsigned strength = 256;
    const std::array seed{
        OSSL_PARAM_construct_uint(OSSL_RAND_PARAM_STRENGTH, &strength),
        OSSL_PARAM_construct_octet_string(OSSL_RAND_PARAM_TEST_ENTROPY, entropy.data(),
                                          entropy.size()),
        OSSL_PARAM_construct_octet_string(OSSL_RAND_PARAM_TEST_NONCE, nonce.data(), nonce.size()),
        OSSL_PARAM_construct_end()};
    REQUIRE(EVP_RAND_instantiate(source_.get(), strength, 0, nullptr, 0, seed.data()) == 1);
    std::string mac = "HMAC";
    const std::array choice{
        OSSL_PARAM_construct_utf8_string(OSSL_DRBG_PARAM_MAC, mac.data(), 0),
        OSSL_PARAM_construct_utf8_string(OSSL_DRBG_PARAM_DIGEST, digest.data(), 0),
        OSSL_PARAM_construct_end()};
    REQUIRE(EVP_RAND_instantiate(drbg_.get(), 0, 0, personalization.data(), personalization.size(),
                                 choice.data()) == 1);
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

TEST_CASE("Random is HMAC_DRBG on the samples after the start-up test, however they arrive") {
  Buffer entropy, nonce;
  for (std::size_t i = 0; i < 48; ++i) (i < 32 ? entropy : nonce).push_back(noise(1024 + i));
  const Bytes serial = bytes_of("serial 42");
  for (const std::size_t chunk : {1U, 7U, 1000U}) {
    Scripted scripted{noise, chunk};
    Random random{scripted.source(), serial};
    Buffer output(40);
    CHECK_OK(random.fill(output));
    CHECK(output == ReferenceDrbg{"sha256", entropy, nonce, serial}.generate(40, {}));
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
