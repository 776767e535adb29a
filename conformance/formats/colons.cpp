#include "conformance/formats/colons.hpp"

namespace ferrule::conformance {

std::vector<Case> read_colons(const VectorFile& file,
                              std::initializer_list<std::string_view> names) {
  std::vector<Case> cases;
  std::string_view rest = file.text();
  for (std::size_t number = 1; !rest.empty(); ++number) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() == rest.size() ? line.size() : line.size() + 1);
    if (line.empty() || line == "\r") continue;
    cases.push_back({number, {}, {}});
    for (const std::string_view name : names) {
      const std::size_t colon = line.find(':');
      if (colon == std::string_view::npos) break;
      cases.back().fields.push_back({name, line.substr(0, colon)});
      line.remove_prefix(colon + 1);
    }
  }
  return cases;
}

}  // namespace ferrule::conformance
