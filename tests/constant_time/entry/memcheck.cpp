// Runs the table under Valgrind, which reports each branch and address that depends on a secret.
// Usage: valgrind PROGRAM [PREFIX...]
#include <valgrind/memcheck.h>

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "constant_time/operation.hpp"

namespace ferrule::timing {
namespace {

std::size_t concealed_size = 0;

// Null if it passed.
const char* fault_of(const Operation& operation) {
  const bool is_exempt = operation.kind == Kind::exempt;
  concealed_size = 0;
  const auto before = VALGRIND_COUNT_ERRORS;
  const Status status = operation.run();
  if (status != Status::ok) return name(status);
  if (concealed_size == 0) return "it has no secret";
  const bool leaks = VALGRIND_COUNT_ERRORS != before;
  if (is_exempt) return leaks ? nullptr : "it is exempt, yet nothing was seen";
  return leaks ? "a branch, an address or a division depends on a secret" : nullptr;
}

}  // namespace

void conceal(Bytes bytes) {
  concealed_size += bytes.size();
  VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size());
}

}  // namespace ferrule::timing

int main(int count, char** arguments) {
  using namespace ferrule::timing;
  if (RUNNING_ON_VALGRIND == 0) {
    std::fputs("This shows nothing unless it runs under Valgrind.\n", stderr);
    return 2;
  }
  const std::span prefixes{arguments + 1, arguments + count};
  unsigned passed = 0, failed = 0;
  for (std::size_t index = 0; const Operation* operation = operation_at(index); ++index) {
    const std::string_view name = operation->name;
    const auto selects = [&](const char* prefix) { return name.starts_with(prefix); };
    if (!prefixes.empty() && std::none_of(prefixes.begin(), prefixes.end(), selects)) continue;
    if (const char* fault = fault_of(*operation)) {
      std::printf("FAIL %s: %s\n", operation->name, fault);
      ++failed;
    } else {
      std::printf("%s %s\n", operation->kind == Kind::exempt ? "exempt" : "ok", operation->name);
      ++passed;
    }
    std::fflush(stdout);
  }
  std::printf("%u passed, %u failed\n", passed, failed);
  return failed == 0 && passed != 0 ? 0 : 1;
}
