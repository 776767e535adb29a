// ferrule-tracer CORE GUEST [--large] [--secrets N] [PREFIX...]: compares the traces of each of the
// guest's operations across secrets. ./run constant-time is the way to it.
#include <algorithm>
#include <iostream>
#include <map>

#include "constant_time/operation.hpp"
#include "constant_time/tracer/tracer.hpp"
#include "sim/core/error.hpp"

namespace ferrule::timing {
namespace {

struct Options {
  bool takes_large = false;
  unsigned secrets = 4;  // The given ones, zeros, ones, and the rest at random.
  std::vector<std::string> prefixes;

  bool selects(const std::string& name) const {
    const auto starts = [&](const std::string& prefix) { return name.starts_with(prefix); };
    return prefixes.empty() || std::ranges::any_of(prefixes, starts);
  }
};

template <class Element>
std::size_t first_difference(const std::vector<Element>& left, const std::vector<Element>& right) {
  return static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

// Runs both again, and this time keeps the stretch in which they part.
std::string name_leak(Tracer& tracer, std::uint32_t function, Secrets secrets, unsigned seed,
                      std::size_t stretch) {
  const std::vector<Event> reference = tracer.trace(function, Secrets::given, 0, stretch).events;
  const std::vector<Event> other = tracer.trace(function, secrets, seed, stretch).events;
  const std::size_t at = first_difference(reference, other);
  const std::vector<Event>& longer = at < reference.size() ? reference : other;
  if (at >= longer.size()) return "the traces differ, but not when they are repeated";
  const Event& event = longer[at];
  const bool is_same_type =
      at < std::min(reference.size(), other.size()) && reference[at].type == other[at].type;
  const char* what = !is_same_type || event.type == Event::Type::block ? "a branch"
                     : event.type == Event::Type::access               ? "an address"
                                                         : "an operand of variable time";
  return std::string{what} + " depends on a secret, in " +
         tracer.machine().image().name_at(event.block) + " after " + sim::hex(event.block);
}

struct Verdict {
  std::string fault{};  // Empty if it passed.
  std::uint64_t instructions = 0;
};

Verdict judge(Tracer& tracer, std::uint32_t function, Kind kind, unsigned runs) {
  const Trace reference = tracer.trace(function, Secrets::given, 0);
  if (reference.crash) return {*reference.crash};
  if (reference.result != 0)
    return {tracer.text_at(tracer.call("timing_name_of", reference.result))};
  if (reference.secret_size == 0) return {"it has no secret"};

  for (unsigned run = 1; run < runs; ++run) {
    const Secrets secrets = run == 1 ? Secrets::zeros : run == 2 ? Secrets::ones : Secrets::random;
    const Trace other = tracer.trace(function, secrets, run);
    if (other.hashes == reference.hashes) continue;
    if (kind == Kind::exempt) return {{}, reference.instructions};
    return {name_leak(tracer, function, secrets, run,
                      first_difference(reference.hashes, other.hashes))};
  }
  return {kind == Kind::exempt ? "it is exempt, yet nothing was seen" : "", reference.instructions};
}

bool check_table(Tracer& tracer, const Options& options) {
  unsigned passed = 0, failed = 0, skipped = 0;
  for (std::uint32_t index = 0; const auto row = tracer.call("timing_operation_at", index);
       ++index) {
    // An Operation is three words on these cores.
    const auto field = [&](unsigned place) { return tracer.machine().read_word(row + 4 * place); };
    const std::string name = tracer.text_at(field(0));
    const Kind kind{field(2)};
    if (!options.selects(name)) continue;
    if (kind == Kind::large && !options.takes_large) {
      std::cout << "skipped " << name << ": it needs --large" << std::endl;
      ++skipped;
      continue;
    }
    const Verdict verdict = judge(tracer, field(1), kind, options.secrets);
    if (verdict.fault.empty()) {
      std::cout << (kind == Kind::exempt ? "exempt " : "ok ") << name << ", "
                << verdict.instructions << " instructions" << std::endl;
      ++passed;
    } else {
      std::cout << "FAIL " << name << ": " << verdict.fault << std::endl;
      ++failed;
    }
  }
  std::cout << passed << " passed, " << failed << " failed, " << skipped << " skipped\n";
  return failed == 0 && passed != 0;
}

bool run_command(const std::vector<std::string>& arguments) {
  const std::map<std::string, sim::Core> cores{{"cortex-m0plus", sim::Core::cortex_m0},
                                               {"cortex-m3", sim::Core::cortex_m3},
                                               {"cortex-m4", sim::Core::cortex_m4},
                                               {"rv32imc", sim::Core::rv32imc}};
  if (arguments.size() < 2 || !cores.contains(arguments[0])) {
    throw sim::Error{"it takes a core and a guest"};
  }
  Options options;
  for (std::size_t i = 2; i < arguments.size(); ++i) {
    if (arguments[i] == "--large") {
      options.takes_large = true;
    } else if (arguments[i] == "--secrets") {
      options.secrets = static_cast<unsigned>(std::stoul(arguments.at(++i)));
    } else {
      options.prefixes.push_back(arguments[i]);
    }
  }
  if (options.secrets < 2) throw sim::Error{"one secret has nothing to be compared with"};
  Tracer tracer{cores.at(arguments[0]), arguments[1]};
  return check_table(tracer, options);
}

}  // namespace
}  // namespace ferrule::timing

int main(int count, char** arguments) {
  try {
    return ferrule::timing::run_command({arguments + 1, arguments + count}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "ferrule-tracer: " << error.what() << '\n';
    return 2;
  }
}
