#include "conformance/formats/pkcs.hpp"

#include <sstream>

#include "conformance/formats/lines.hpp"

namespace ferrule::conformance {

std::vector<Case> read_pkcs(const VectorFile& file, std::string_view last,
                            std::deque<std::string>& storage) {
  std::vector<Case> cases;
  std::vector<Field> inherited;
  std::string name, digits;
  bool complete = true;
  std::size_t number = 0;
  const auto end_field = [&] {
    if (name.empty()) return;
    const Field field{storage.emplace_back(name), storage.emplace_back(digits)};
    complete = name == last;
    if (complete) {
      cases.push_back({number, {field}, inherited});
    } else {
      inherit(inherited, {field});
    }
    name.clear();
    digits.clear();
  };

  std::istringstream lines{std::string{file.text()}};
  for (std::string line; std::getline(lines, line); ++number) {
    line.erase(line.find_last_not_of(" \r") + 1);
    if (line.empty() || line.starts_with('#')) {
      end_field();
      if (line.starts_with("# ") && line.ends_with(':')) name = line.substr(2, line.size() - 3);
    } else if (!name.empty()) {
      std::erase(line, ' ');
      digits += line;
    }
  }
  end_field();
  if (!complete) fail("the file ends before its last " + std::string{last});
  return cases;
}

}  // namespace ferrule::conformance
