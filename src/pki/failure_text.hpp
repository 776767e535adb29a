// Fills in the texts of a Failure.
#pragma once

#include "base/text.hpp"
#include "ferrule/pki/failure.hpp"

namespace ferrule::pki {

// Writes a value's text, and marks it when it goes out of scope if it was cut.
class ValueText {
 public:
  explicit ValueText(Failure::Value& value) : value_{value}, text_{value.text} {}
  ValueText(const ValueText&) = delete;
  ValueText& operator=(const ValueText&) = delete;
  ~ValueText();

  Text& operator*() { return text_; }
  Text* operator->() { return &text_; }

 private:
  Failure::Value& value_;
  Text text_;
};

// A name too long to fit is known best by its common name.
void set_name(Failure::Value& value, Bytes name);

// Hands the failure to a caller who asked for it, and returns its status.
Status report(const Failure& failure, Failure* wanted);

}  // namespace ferrule::pki
