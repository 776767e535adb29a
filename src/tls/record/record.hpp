// What all record formats have in common (RFC 8446, 5.1).
#pragma once

#include "base/constant_time.hpp"
#include "ferrule/base/bytes.hpp"
#include "ferrule/tls/version.hpp"
#include "tls/record/may_use.hpp"

namespace ferrule::tls::detail {

enum class ContentType : std::uint8_t {
  change_cipher_spec = 20,
  alert = 21,
  handshake = 22,
  application_data = 23,
  with_connection_id = 25,
  ack = 26,
};

inline constexpr std::size_t record_header_size = 5;
inline constexpr std::size_t max_fragment_size = 16384;
inline constexpr std::size_t max_protected_size = max_fragment_size + 256;

struct Record {
  ContentType type{};
  bool was_protected = false;
  Bytes fragment{};
};

constexpr std::uint16_t code_of(Version version) { return static_cast<std::uint16_t>(version); }
FERRULE_FOLDS inline bool is_13(Version version) {
  return may_use(feature::v13) && ((may_use(feature::streams) && version == Version::tls13) ||
                                   (may_use(feature::datagrams) && version == Version::dtls13));
}
FERRULE_FOLDS inline bool is_12(Version version) {
  return may_use(feature::v12) && ((may_use(feature::streams) && version == Version::tls12) ||
                                   (may_use(feature::datagrams) && version == Version::dtls12));
}
// Version 1.3 puts 1.2's number in the old fields too.
constexpr Version version_12(bool is_datagram) {
  return is_datagram ? Version::dtls12 : Version::tls12;
}
constexpr Version version_13(bool is_datagram) {
  return is_datagram ? Version::dtls13 : Version::tls13;
}

// The content, its type, then zeros (RFC 8446, 5.2). A type of zero means that there was none. The
// time taken shows the content's length, as does all that is done with it afterwards (E.3).
inline void unwrap_inner_plaintext(Record& record) {
  record.type = ContentType{0};
  while (!record.fragment.empty() && record.type == ContentType{0}) {
    record.type = static_cast<ContentType>(ct::declassify(record.fragment.back()));
    record.fragment = record.fragment.first(record.fragment.size() - 1);
  }
}

}  // namespace ferrule::tls::detail
