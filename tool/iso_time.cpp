#include "tool/iso_time.hpp"

namespace ferrule::tool {
namespace {

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_{text} {}

  // Takes the next character if it is one of these.
  bool accept(std::string_view characters) {
    if (rest_.empty() || characters.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  unsigned number(std::size_t size) {
    unsigned value = 0;
    for (; size > 0 && at_digit(); --size, rest_.remove_prefix(1)) {
      value = 10 * value + static_cast<unsigned>(rest_.front() - '0');
    }
    if (size != 0) failed_ = true;
    return value;
  }

  // Two digits that may be left out, and whose colon may be.
  unsigned later_field() { return accept(":") || at_digit() ? number(2) : 0; }

  bool at_digit() const { return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9'; }
  bool finished() const { return !failed_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool failed_ = false;
};

// In seconds east of UTC.
std::optional<pki::UnixTime> read_zone(Scanner& text) {
  const bool west = text.accept("-");
  if (!west && !text.accept("+")) {
    text.accept("Zz");
    return 0;
  }
  const pki::UnixTime hours = text.number(2);
  const pki::UnixTime minutes = text.later_field();
  if (hours > 23 || minutes > 59) return std::nullopt;
  return (west ? -60 : 60) * (60 * hours + minutes);
}

}  // namespace

std::optional<pki::UnixTime> parse_iso_time(std::string_view text) {
  Scanner scanner{text};
  pki::CalendarTime fields{scanner.number(4)};
  for (unsigned* field : {&fields.month, &fields.day}) {
    scanner.accept("-");
    *field = scanner.number(2);
  }
  std::optional<pki::UnixTime> zone = 0;
  if (scanner.accept("Tt ")) {
    fields.hour = scanner.number(2);
    fields.minute = scanner.later_field();
    const bool has_seconds = scanner.accept(":") || scanner.at_digit();
    if (has_seconds) fields.second = scanner.number(2);
    if (has_seconds && scanner.accept(".,")) {
      do scanner.number(1);
      while (scanner.at_digit());
    }
    zone = read_zone(scanner);
  }
  const Result<pki::UnixTime> local = pki::unix_time(fields);
  if (!scanner.finished() || !local || !zone) return std::nullopt;
  return local.value() - *zone;
}

}  // namespace ferrule::tool
