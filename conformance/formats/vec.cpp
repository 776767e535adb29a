#include "conformance/formats/vec.hpp"

#include "conformance/formats/lines.hpp"

namespace ferrule::conformance {

std::vector<Case> read_vec(const VectorFile& file, std::string_view last) {
  std::vector<Case> cases;
  std::vector<Field> inherited;
  bool complete = true;
  for (const Block& block : read_blocks(file.text())) {
    for (const Field& field : block.fields) {
      complete = field.name == last;
      if (complete) {
        cases.push_back({block.line, {field}, inherited});
      } else {
        inherit(inherited, {field});
      }
    }
  }
  if (!complete) fail("the file ends before its last " + std::string{last});
  return cases;
}

}  // namespace ferrule::conformance
