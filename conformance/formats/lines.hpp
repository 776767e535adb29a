// What the formats made of `name = value` lines have in common.
#pragma once

#include "conformance/case.hpp"

namespace ferrule::conformance {

// The lines between two blank ones, or a single line in square brackets.
struct Block {
  std::size_t line;
  bool is_heading;
  std::vector<Field> fields;
};

// Comments are dropped. Throws if a line is malformed, or if the text ends in a heading.
std::vector<Block> read_blocks(std::string_view text);

// Appends the fields, each in place of any earlier one of its name.
void inherit(std::vector<Field>& inherited, const std::vector<Field>& fields);

}  // namespace ferrule::conformance
