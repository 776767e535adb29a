// NIST's AESAVS for ECB and CBC, and RFC 3686 for CTR.
#include "conformance/formats/rsp.hpp"
#include "ferrule/crypto/block_modes.hpp"

namespace ferrule::conformance {
namespace {

constexpr std::size_t block_size = Aes::block_size;
constexpr int monte_carlo_rounds = 1000;

// A case as its [ENCRYPT] or [DECRYPT] heading sees it.
struct Question {
  explicit Question(const Case& known)
      : encrypts{known.heading({"ENCRYPT", "DECRYPT"}) == "ENCRYPT"},
        key{known.bytes("KEY")},
        input{known.bytes(encrypts ? "PLAINTEXT" : "CIPHERTEXT")},
        answer{known.bytes(encrypts ? "CIPHERTEXT" : "PLAINTEXT")} {
    if (input.empty()) fail("the input is empty");
  }

  bool encrypts;
  AesKey key;
  Buffer input, answer;
};

bool is_monte_carlo(const VectorFile& file) { return file.name().substr(3).starts_with("MCT"); }

}  // namespace

// A Monte Carlo case feeds each output back in (AESAVS, 6.4.1).
void aes_ecb(VectorFile& file) {
  const int rounds = is_monte_carlo(file) ? monte_carlo_rounds : 1;
  file.run(read_rsp(file), [&](const Case& known) {
    const Question question{known};
    const auto crypt = question.encrypts ? ecb_encrypt<Aes> : ecb_decrypt<Aes>;
    Buffer text = question.input;
    for (int round = 0; round < rounds; ++round) expect_ok(crypt(question.key, text, text));
    expect_equal(text, question.answer, "the output");
  });
}

// Here the next input is the output before last, and at first the IV (AESAVS, 6.4.2).
void aes_cbc(VectorFile& file) {
  const int rounds = is_monte_carlo(file) ? monte_carlo_rounds : 1;
  file.run(read_rsp(file), [&](const Case& known) {
    const Question question{known};
    const auto crypt = question.encrypts ? cbc_encrypt<Aes> : cbc_decrypt<Aes>;
    Buffer iv = known.bytes("IV", block_size);
    Buffer input = question.input;
    Buffer previous = iv;
    for (int round = 0; round < rounds; ++round) {
      Buffer output(input.size());
      expect_ok(crypt(question.key, MutableFixedBytes<block_size>{iv}, input, output));
      input = previous;
      previous = output;
    }
    expect_equal(previous, question.answer, "the output");
  });
}

void aes_ctr(VectorFile& file) {
  file.run(read_rsp(file), [](const Case& known) {
    const Question question{known};
    const Buffer counter = known.bytes("IV", block_size);
    Buffer output(question.input.size());
    expect_ok(ctr_crypt(question.key, FixedBytes<block_size>{counter}, question.input, output));
    expect_equal(output, question.answer, "the output");
  });
}

}  // namespace ferrule::conformance
