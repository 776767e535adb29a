// The host has the portable routines; the Cortex-M4 and its small build the assembly; the M3 and
// M0+ the narrow ones; and RV32 those without a carry flag.
#include <cstdio>
#include <map>
#include <optional>

#include "kernel/arithmetic/target.hpp"

namespace ferrule::test {
namespace {

const bool is_slow = std::getenv("FERRULE_SLOW_TESTS") != nullptr;
constexpr std::size_t usual_rounds = 100;
const std::size_t rounds_asked = is_slow ? 10 * usual_rounds : usual_rounds;

void check_on_every_target(const Questions& questions) {
  for (const std::string preset :
       {"host", "cortex-m4", "cortex-m4-small", "cortex-m3", "cortex-m0plus", "rv32imc"}) {
    Target target = preset == "host" ? Target{} : Target{preset};
    for (const Question& question : questions) {
      const Buffer answer = target.answer(question);
      REQUIRE_MESSAGE(question.is_right(answer), preset, ": ", question.routine, " of the limbs ",
                      question.left, " and ", question.right, " gave ", answer);
    }
  }
}

TEST_CASE("Every field's sums, products and inverses match OpenSSL's, on every target") {
  check_on_every_target(field_questions(rounds_asked));
}

TEST_CASE("EdDSA's scalars and Poly1305 match OpenSSL's numbers, on every target") {
  check_on_every_target(scalar_questions(rounds_asked));
}

TEST_CASE("The Weierstrass laws hold for infinity and for equal and opposite points too") {
  check_on_every_target(weierstrass_questions(rounds_asked));
}

TEST_CASE("The Edwards laws and the ladder hold for every point of small order too") {
  check_on_every_target(edwards_questions(rounds_asked));
}

TEST_CASE("The lattices' transforms multiply extreme polynomials, on every target") {
  check_on_every_target(lattice_questions());
}

// An ADC as an ADD, or an SBC as a SUB (Armv7-M reference manual, A5.2.2, A5.3.1 and A5.3.11).
std::optional<Buffer> without_carry(Buffer code) {
  const unsigned first = code[0] | unsigned{code[1]} << 8;
  unsigned changed = first;
  if ((first & 0xffc0) == 0x4140 || (first & 0xffc0) == 0x4180) {
    changed = ((first & 0x80) == 0 ? 0x1800 : 0x1a00) | (first & 0x38) << 3 | (first & 7) * 9;
  } else if (code.size() == 4 && (code[3] & 0x80) == 0 &&
             ((first & 0xfe00) == 0xea00 || (first & 0xfa00) == 0xf000)) {
    if ((first & 0x1e0) == 0x140) changed = (first & ~0x1e0U) | 0x100;
    if ((first & 0x1e0) == 0x160) changed = (first & ~0x1e0U) | 0x1a0;
  }
  code[0] = std::uint8_t(changed);
  code[1] = std::uint8_t(changed >> 8);
  return changed == first ? std::nullopt : std::optional{code};
}

// Each carrying instruction that the routines run, with the questions that reach it.
std::map<std::uint32_t, std::vector<const Question*>> carries_of(const Questions& questions) {
  std::map<std::uint32_t, std::vector<const Question*>> reaching;
  std::map<std::uint64_t, std::vector<std::uint32_t>> by_block;
  Target target{"cortex-m4"};
  sim::Machine& machine = *target.machine();
  machine.watch_new_blocks([&](const sim::Machine::Block& block) {
    for (std::uint32_t at = block.range.address, size = 0; at < block.range.end(); at += size) {
      size = machine.read({at, 2})[1] >= 0xe8 ? 4 : 2;
      if (!without_carry(machine.read({at, size}))) continue;
      by_block[std::uint64_t{block.range.address} << 32 | block.range.size].push_back(at);
    }
  });
  for (const Question& question : questions) {
    machine.forget_runs();
    (void)target.answer(question);
    for (const auto& block : machine.blocks_run()) {
      for (const auto at : by_block[std::uint64_t{block.range.address} << 32 | block.range.size]) {
        if (reaching[at].empty() || reaching[at].back() != &question)
          reaching[at].push_back(&question);
      }
    }
  }
  return reaching;
}

bool is_caught(std::uint32_t address, const std::vector<const Question*>& questions) {
  Target target{"cortex-m4"};
  sim::Machine& machine = *target.machine();
  const std::uint32_t size = machine.read({address, 2})[1] >= 0xe8 ? 4 : 2;
  machine.write(address, *without_carry(machine.read({address, size})));
  return std::any_of(questions.begin(), questions.end(), [&](const Question* question) {
    return !question->is_right(target.answer(*question));
  });
}

TEST_CASE("A carry that is dropped from each routine in assembly gives a wrong answer") {
  Target target{"cortex-m4"};
  const Questions questions = field_questions(10);
  std::map<std::string, bool> has_failed;
  for (const auto& [address, reaching] : carries_of(questions)) {
    const std::string name = target.machine()->image().name_at(address);
    if (name.starts_with("ferrule_") && !has_failed[name]) {
      has_failed[name] = is_caught(address, reaching);
    }
  }
  CHECK_GE(has_failed.size(), 15);
  for (const auto& routine : has_failed) CHECK_MESSAGE(routine.second, routine.first);
}

// Some carries are always zero, and others need operands that these questions do not reach.
TEST_CASE("Nearly every carry, dropped in turn, gives a wrong answer") {
  if (!is_slow)
    return void(
        std::puts("SKIPPED: it is for whoever changes the assembly; set FERRULE_SLOW_TESTS=1"));
  Questions questions;
  for (const auto make :
       {field_questions, scalar_questions, weierstrass_questions, edwards_questions}) {
    const Questions part = make(usual_rounds);
    questions.insert(questions.end(), part.begin(), part.end());
  }
  Target target{"cortex-m4"};
  const auto carries = carries_of(questions);
  std::size_t caught = 0;
  for (const auto& [address, reaching] : carries) {
    if (is_caught(address, reaching)) {
      ++caught;
    } else {
      std::printf("Not caught: %08x in %s\n", address,
                  target.machine()->image().name_at(address).c_str());
    }
  }
  std::printf("%zu of %zu dropped carries were caught\n", caught, carries.size());
  CHECK_LE(carries.size() - caught, 43);  // As last counted. It should only fall.
}

}  // namespace
}  // namespace ferrule::test
