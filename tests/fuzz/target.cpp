#include "fuzz/target.hpp"

#include <sanitizer/asan_interface.h>

#include <cstdio>
#include <cstdlib>

#include "fuzz/transparent.hpp"

namespace ferrule::fuzz {

void demand(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "ERROR: a promise is broken: %s\n", promise);
  std::abort();
}

void touch(Bytes bytes) {
  demand(bytes.empty() || __asan_region_is_poisoned(const_cast<std::uint8_t*>(bytes.data()),
                                                    bytes.size()) == nullptr,
         "a span lies in live memory");
}

void demand_clean_text(std::size_t room,
                       const std::function<std::string_view(std::span<char>)>& write) {
  std::vector<char> buffer(room, '\1');
  const std::string_view text = write(buffer);
  demand(text.size() < room && buffer[text.size()] == '\0', "text ends in a NUL");
  demand(
      std::all_of(text.begin(), text.end(), [](char each) { return each >= ' ' && each <= '~'; }),
      "text is printable ASCII");
}

Random& constant_random() {
  static test::Seeded seeded{1};
  static Random random{seeded.entropy()};
  return random;
}

Buffer joined(std::initializer_list<Buffer> parts) {
  Buffer whole;
  for (const Buffer& part : parts) append(whole, part);
  return whole;
}

}  // namespace ferrule::fuzz
