#include "conformance/vector_file.hpp"

#include <algorithm>

#include "tool/io.hpp"

namespace ferrule::conformance {

void Tally::add(const Tally& other) {
  passed += other.passed;
  failed += other.failed;
  skipped += other.skipped;
}

std::string Tally::text() const {
  return std::to_string(passed) + " passed, " + std::to_string(failed) + " failed, " +
         std::to_string(skipped) + " skipped";
}

Tally VectorFile::run_family(void (*family)(VectorFile&)) {
  try {
    contents_ = tool::read_file(path_, 1 << 30);
    family(*this);
    if (!counted_under_.empty()) {
      tool::print(label_ + ": counted under " + counted_under_ + "\n");
      return {};
    }
    if (tally_.passed + tally_.failed + tally_.skipped == 0) fail("the file holds no case");
  } catch (const tool::Failure& failure) {
    ++tally_.failed;
    tool::print("FAILED " + label_ + ": " + failure.what() + "\n");
  }

  std::string reasons;
  for (const std::string& reason : skip_reasons_) reasons += (reasons.empty() ? "" : "; ") + reason;
  tool::print(label_ + ": " + tally_.text() + (reasons.empty() ? "" : " (" + reasons + ")") + "\n");
  return tally_;
}

std::string_view VectorFile::name() const {
  return std::string_view{path_}.substr(path_.rfind('/') + 1);
}

Buffer VectorFile::read_sibling(std::string_view sibling) const {
  return tool::read_file(beside(sibling), 1 << 30);
}

void VectorFile::counted_under(std::string_view sibling) {
  read_sibling(sibling);
  counted_under_ = sibling;
}

std::string VectorFile::beside(std::string_view other) const {
  return path_.substr(0, path_.rfind('/') + 1).append(other);
}

void VectorFile::run(const std::vector<Case>& cases,
                     const std::function<void(const Case&)>& check) {
  for (const Case& known : cases) run_one(known.line, [&] { check(known); });
}

void VectorFile::run_one(std::size_t line, const std::function<void()>& check) {
  try {
    check();
    ++tally_.passed;
  } catch (const Skip& skip) {
    ++tally_.skipped;
    if (std::count(skip_reasons_.begin(), skip_reasons_.end(), skip.reason) == 0) {
      skip_reasons_.push_back(skip.reason);
    }
  } catch (const std::exception& failure) {
    ++tally_.failed;
    tool::print("FAILED " + label_ + ":" + std::to_string(line) + ": " + failure.what() + "\n");
  }
}

void VectorFile::only_if_slow(const std::string& what) const {
  if (!slow_) throw Skip{what + " need --slow"};
}

}  // namespace ferrule::conformance
