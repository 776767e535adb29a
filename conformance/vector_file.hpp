// A file being run, and the count of its cases. A family is a function that takes one:
//
//   void my_family(VectorFile& file) {
//     file.run(read_rsp(file), [](const Case& known) { expect_equal(...); });
//   }
#pragma once

#include <functional>

#include "conformance/case.hpp"

namespace ferrule::conformance {

struct Tally {
  std::size_t passed = 0, failed = 0, skipped = 0;

  void add(const Tally& other);
  std::string text() const;  // "N passed, N failed, N skipped"
};

class VectorFile {
 public:
  // `label` names it in the output. `slow` allows the cases that take minutes.
  VectorFile(std::string path, std::string label, bool slow)
      : path_{std::move(path)}, label_{std::move(label)}, slow_{slow} {}

  // Runs the family, and prints the outcome. A file that is unreadable or has no case fails.
  Tally run_family(void (*family)(VectorFile&));

  // Without its folder.
  std::string_view name() const;
  // The path of another file in its folder.
  std::string beside(std::string_view other) const;
  std::string_view text() const { return text_of(contents_); }

  // For cases that are spread over two files of one folder. They count under one of the two, and
  // the other calls counted_under(), which fails unless that one is there.
  Buffer read_sibling(std::string_view sibling) const;
  void counted_under(std::string_view sibling);

  // Each case passes, fails or is skipped by itself.
  void run(const std::vector<Case>& cases, const std::function<void(const Case&)>& check);
  void run_one(std::size_t line, const std::function<void()>& check);

  // Skips the calling case unless slow ones were asked for.
  void only_if_slow(const std::string& what) const;

 private:
  std::string path_, label_, counted_under_;
  bool slow_;
  Buffer contents_;
  Tally tally_;
  std::vector<std::string> skip_reasons_;
};

#define FERRULE_FAMILY(function, ...) void function(VectorFile& file);
#include "conformance/families.def"
#undef FERRULE_FAMILY

}  // namespace ferrule::conformance
