#include "conformance/formats/rsp.hpp"

#include <algorithm>

#include "conformance/formats/lines.hpp"

namespace ferrule::conformance {
namespace {

bool continues(const Case& previous, const Block& block) {
  return std::find_first_of(block.fields.begin(), block.fields.end(), previous.fields.begin(),
                            previous.fields.end(), [](const Field& left, const Field& right) {
                              return left.name == right.name;
                            }) == block.fields.end();
}

}  // namespace

std::vector<Case> read_rsp(const VectorFile& file, std::initializer_list<std::string_view> shared) {
  std::vector<Case> cases;
  std::vector<Field> inherited;
  bool after_case = false;
  for (const Block& block : read_blocks(file.text())) {
    if (block.is_heading || std::count(shared.begin(), shared.end(), block.fields[0].name) != 0) {
      inherit(inherited, block.fields);
      after_case = false;
      continue;
    }
    if (!after_case || !continues(cases.back(), block))
      cases.push_back({block.line, {}, inherited});
    std::vector<Field>& fields = cases.back().fields;
    fields.insert(fields.end(), block.fields.begin(), block.fields.end());
    after_case = true;
  }
  if (!cases.empty() && !after_case) fail("the file ends before the cases of its last group");
  return cases;
}

}  // namespace ferrule::conformance
