#include "conformance/formats/lines.hpp"

#include <algorithm>

namespace ferrule::conformance {
namespace {

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

Field split(std::string_view line) {
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) return {line, {}};
  return {trim(line.substr(0, equals)), trim(line.substr(equals + 1))};
}

}  // namespace

std::vector<Block> read_blocks(std::string_view text) {
  std::vector<Block> blocks;
  bool in_block = false;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = text.find('\n');
    const std::string_view line = trim(text.substr(0, end));
    const bool is_working = text.starts_with('\t');  // NIST indents intermediate values.
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);

    if (line.starts_with('#') || (is_working && !line.empty())) continue;
    if (line.empty()) {
      in_block = false;
    } else if (line.starts_with('[') && line.ends_with(']')) {
      blocks.push_back({number, true, {split(line.substr(1, line.size() - 2))}});
      in_block = false;
    } else if (line == "FAIL" || (!line.starts_with('[') && line.find('=') != line.npos)) {
      if (!in_block) blocks.push_back({number, false, {}});
      blocks.back().fields.push_back(split(line));
      in_block = true;
    } else {
      fail("line " + std::to_string(number) + " is neither a heading nor `name = value`");
    }
  }
  if (!blocks.empty() && blocks.back().is_heading) fail("the file ends in a heading");
  return blocks;
}

void inherit(std::vector<Field>& inherited, const std::vector<Field>& fields) {
  for (const Field& field : fields) {
    std::erase_if(inherited, [&](const Field& earlier) { return earlier.name == field.name; });
    inherited.push_back(field);
  }
}

}  // namespace ferrule::conformance
