#include "pki/names.hpp"

#include "base/memory.hpp"
#include "ferrule/pki/certificate.hpp"

namespace ferrule::pki {
namespace {

constexpr int end_of_text = -1;

// Gives text in lower case, trimmed, and with one space for each run of them.
class FoldedText {
 public:
  explicit FoldedText(Bytes text) : text_{text} { skip_spaces(); }

  int next() {
    const bool after_space = skip_spaces();
    if (text_.empty()) return end_of_text;
    if (after_space) return ' ';
    const std::uint8_t character = text_.front();
    text_ = text_.subspan(1);
    return ascii_lower(character);
  }

 private:
  bool skip_spaces() {
    bool skipped = false;
    for (; !text_.empty() && text_.front() == ' '; text_ = text_.subspan(1)) skipped = true;
    return skipped;
  }

  Bytes text_;
};

}  // namespace

bool folds(der::Tag tag) {
  return tag == der::Tag::printable_string || tag == der::Tag::utf8_string ||
         tag == der::Tag::ia5_string;
}

bool same_value(const der::Element& left, const der::Element& right) {
  if (!folds(left.tag) || !folds(right.tag)) return same_bytes(left.encoding, right.encoding);
  FoldedText left_text{left.content};
  FoldedText right_text{right.content};
  for (;;) {
    const int character = left_text.next();
    if (character != right_text.next()) return false;
    if (character == end_of_text) return true;
  }
}

bool same_attribute(const Attribute& left, const Attribute& right) {
  return same_bytes(left.type, right.type) && left.joins_previous == right.joins_previous &&
         same_value(left.value, right.value);
}

Attributes::Attributes(Bytes name) {
  Reader reader{name};
  name_ = Reader{der::content(reader, der::Tag::sequence)};
  if (reader.finish() != Status::ok) name_.fail(reader.finish());
  if (name.size() > Certificate::max_name_size) name_.fail(Status::certificate_too_complex);
}

Attribute Attributes::next() {
  Attribute attribute{.joins_previous = !set_.empty()};
  if (set_.empty()) {
    if (name_.empty()) return {};
    set_ = Reader{der::content(name_, der::Tag::set)};
  }
  if (count_++ == Certificate::max_name_attributes) set_.fail(Status::certificate_too_complex);
  {
    der::Nested fields{set_};
    attribute.type = der::oid(fields);
    attribute.value = der::element(fields);
  }
  if (set_.status() == Status::ok) return attribute;
  name_.fail(set_.status());
  return {};
}

Bytes read_name(Reader& reader) {
  const Bytes name = der::element(reader, der::Tag::sequence).encoding;
  Attributes attributes{name};
  while (!attributes.next().type.empty()) continue;
  if (attributes.status() != Status::ok) reader.fail(attributes.status());
  return name;
}

bool same_name(Bytes left, Bytes right) {
  if (same_bytes(left, right)) return true;
  Attributes lefts{left};
  Attributes rights{right};
  for (;;) {
    const Attribute one = lefts.next();
    if (!same_attribute(one, rights.next())) return false;
    if (one.type.empty()) return lefts.status() == Status::ok && rights.status() == Status::ok;
  }
}

}  // namespace ferrule::pki
