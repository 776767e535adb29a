#include "pki/file_items.hpp"

#include <algorithm>

#include "base/affixes.hpp"
#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "pki/base64.hpp"

namespace ferrule::pki {
namespace {

using namespace std::string_view_literals;

constexpr auto dashes = "-----"sv;
constexpr auto begin_marker = "-----BEGIN "sv;
constexpr auto end_marker = "-----END "sv;
constexpr auto utf16_dashes = "-\0-\0-\0-\0-"sv;
constexpr std::size_t max_label_size = 64;

bool accept(Reader& text, std::string_view wanted) {
  if (!starts_with(text_of(text.unread()), wanted)) return false;
  text.take(wanted.size());
  return true;
}

// The text before `marker`, or all of it. No marker starts with a base64 digit, so the search
// treats every digit of a key alike.
Bytes take_until(Reader& text, std::string_view marker) {
  std::size_t size = 0;
  for (std::string_view rest = text_of(text.unread()); !rest.empty();
       rest.remove_prefix(1), ++size) {
    const ct::Mask may_start = ct::Mask::equal(bytes_of(rest)[0], bytes_of(marker)[0]);
    if (may_start.declassify() && starts_with(rest, marker)) break;
  }
  return text.take(size);
}

bool contains(Bytes text, std::string_view marker) {
  Reader reader{text};
  return take_until(reader, marker).size() != text.size();
}

bool is_blank(Bytes text) {
  return std::all_of(text.begin(), text.end(),
                     [](std::uint8_t byte) { return byte == 0 || is_white_space(byte); });
}

// Text can start with "0", a SEQUENCE's tag, but does not go on with a long length or a low tag.
bool looks_like_der(Bytes file) {
  Reader reader{file};
  if (static_cast<der::Tag>(reader.u8()) != der::Tag::sequence || reader.empty()) return false;
  if (const std::uint8_t length = reader.u8(); length >= 0x80) return length <= 0x84;
  if (der::next_is(reader, der::Tag::sequence)) reader.take(2);
  return der::next_is(reader, der::Tag::integer) || der::next_is(reader, der::Tag::oid);
}

// Where a certificate or a CRL in DER starts, or else nothing. No UTF-8 text has these bytes.
Bytes find_der(Bytes text) {
  for (; text.size() > 4; text = text.subspan(1)) {
    if (text[0] == '0' &&
        ((text[1] == 0x81 && text[3] == '0') || (text[1] == 0x82 && text[4] == '0'))) {
      return text;
    }
  }
  return {};
}

ItemKind kind_of_pem(std::string_view label, Bytes body) {
  if (label == "TRUSTED CERTIFICATE") return ItemKind::trusted_certificate;
  if (label == "CERTIFICATE" || label == "X509 CERTIFICATE" || label == "X.509 CERTIFICATE") {
    return ItemKind::certificate;
  }
  if (ends_with(label, "PRIVATE KEY")) {
    if (starts_with(label, "OPENSSH")) return ItemKind::openssh_key;
    // The older form of encryption has headers, such as "Proc-Type: 4,ENCRYPTED" (RFC 1421).
    const bool encrypted = starts_with(label, "ENCRYPTED") || contains(body, ",ENCRYPTED");
    return encrypted ? ItemKind::encrypted_key : ItemKind::private_key;
  }
  if (ends_with(label, "PUBLIC KEY")) return ItemKind::public_key;
  if (ends_with(label, "REQUEST")) return ItemKind::request;
  if (label == "X509 CRL") return ItemKind::crl;
  if (label == "PKCS7" || label == "CMS") return ItemKind::pkcs7;
  return label == "PKCS12" ? ItemKind::pkcs12 : ItemKind::other;
}

// After SEQUENCE { SEQUENCE {, whose content is `size` bytes long.
ItemKind kind_of_nested(Reader reader, std::size_t size) {
  if (der::next_is(reader, der::Tag::oid)) {
    reader.take(size);
    if (der::next_is(reader, der::Tag::octet_string)) return ItemKind::encrypted_key;
    return der::next_is(reader, der::Tag::bit_string) ? ItemKind::public_key : ItemKind::other;
  }
  // A request's version is followed by a name; a certificate's serial number by an algorithm.
  der::element(reader, der::Tag::integer);
  const Header second = read_header(reader);
  const bool is_name = second.tag == der::Tag::sequence &&
                       (second.length == 0 || der::next_is(reader, der::Tag::set));
  return is_name ? ItemKind::request : ItemKind::certificate;
}

}  // namespace

Status status_naming(ItemKind kind) {
  switch (kind) {
    case ItemKind::certificate: return Status::certificate_instead_of_key;
    case ItemKind::trusted_certificate: return Status::file_has_trust_settings;
    case ItemKind::request: return Status::file_is_request;
    case ItemKind::crl: return Status::file_is_crl;
    case ItemKind::private_key: return Status::key_instead_of_certificate;
    case ItemKind::encrypted_key: return Status::key_is_encrypted;
    case ItemKind::openssh_key: return Status::key_is_openssh;
    case ItemKind::public_key: return Status::file_is_public_key;
    case ItemKind::pkcs7: return Status::file_is_pkcs7;
    case ItemKind::pkcs12: return Status::file_is_pkcs12;
    case ItemKind::other: break;
  }
  return Status::ok;
}

Header read_header(Reader& reader) {
  const auto tag = static_cast<der::Tag>(reader.u8());
  const std::uint8_t first = reader.u8();
  return {tag, first < 0x80 ? first : reader.number(first & 0x7fU)};
}

bool is_one_sequence(Bytes start, std::size_t size) {
  Reader reader{start};
  const Header header = read_header(reader);
  const std::size_t header_size = start.size() - reader.unread().size();
  // A length that is cut short, or indefinite, reads as zero.
  return header.tag == der::Tag::sequence && header.length != 0 &&
         header.length == size - header_size && der::encoded_size(header.length) == size;
}

ItemKind kind_of_der(Bytes start) {
  Reader reader{start};
  if (read_header(reader).tag != der::Tag::sequence) return ItemKind::other;
  const Header first = read_header(reader);
  if (first.tag == der::Tag::sequence) return kind_of_nested(reader, first.length);
  if (first.tag == der::Tag::oid) return ItemKind::pkcs7;
  if (first.tag != der::Tag::integer) return ItemKind::other;
  if (first.length > 1)
    return ItemKind::public_key;  // An RSA modulus, where others have a version.
  constexpr std::uint8_t pkcs12_version = 3;
  return reader.u8() == pkcs12_version ? ItemKind::pkcs12 : ItemKind::private_key;
}

FileItems::FileItems(Bytes file)
    : file_{file},
      rest_{file},
      is_der_{looks_like_der(file)},
      has_pem_{!is_der_ && contains(file, begin_marker)} {
  if (is_der_) return;
  // PowerShell's >> adds UTF-16 to any file. Passing over that part would silently lose it.
  take_until(rest_, utf16_dashes);
  if (!rest_.empty()) {
    fail(Status::text_is_utf16, has_pem_ ? offset_of(rest_.unread()) : Failure::no_offset);
  }
  rest_ = Reader{file};
}

bool FileItems::next(Item& item) {
  return failure_.status == Status::ok && (is_der_ ? next_der(item) : next_pem(item));
}

bool FileItems::next_der(Item& item) {
  const Bytes unread = rest_.unread();
  if (is_blank(unread)) return false;
  item = {kind_of_der(unread), der::element(rest_, der::Tag::sequence).encoding, offset_of(unread)};
  // These two are often BER, and need only be named.
  if (item.kind == ItemKind::pkcs7 || item.kind == ItemKind::pkcs12) return true;
  if (rest_.status() != Status::ok) {
    const bool is_text =
        item.offset != 0 && !looks_like_der(unread) && contains(unread, begin_marker);
    fail(is_text ? Status::file_mixes_formats : rest_.status(), item.offset);
  }
  return rest_.status() == Status::ok;
}

bool FileItems::next_pem(Item& item) {
  for (;; rest_.u8()) {
    // Passing over DER as text would silently lose it.
    if (const Bytes der = find_der(take_until(rest_, dashes)); !der.empty() && has_pem_) {
      return fail(Status::file_mixes_formats, offset_of(der)), false;
    }
    if (rest_.empty()) return false;
    item.offset = offset_of(rest_.unread());
    if (accept(rest_, begin_marker)) break;
    // Passing over a block without its start would silently lose a certificate.
    if (accept(rest_, end_marker)) return fail(Status::pem_missing_begin, item.offset), false;
  }
  const Bytes label = take_until(rest_, dashes);
  if (label.size() > max_label_size || !accept(rest_, dashes)) {
    return fail(Status::pem_missing_begin, item.offset), false;
  }
  item.content = take_until(rest_, dashes);
  if (!accept(rest_, end_marker) || !accept(rest_, text_of(label)) || !accept(rest_, dashes)) {
    return fail(Status::pem_missing_end, item.offset), false;
  }
  item.label = text_of(label);
  item.kind = kind_of_pem(item.label, item.content);
  return true;
}

std::size_t FileItems::decode(const Item& item, MutableBytes output) {
  if (is_der_) {
    copy_bytes(item.content.first(std::min(item.content.size(), output.size())), output);
    return item.content.size();
  }
  const Base64Result decoded = decode_base64(item.content, output);
  if (!decoded.fault.empty()) fail(Status::pem_bad_base64, offset_of(decoded.fault));
  return decoded.size;
}

void FileItems::fail(Status reason, std::uint32_t offset) {
  if (failure_.status != Status::ok) return;
  failure_.status = reason;
  failure_.offset = offset;
}

std::uint32_t FileItems::offset_of(Bytes part) const {
  return static_cast<std::uint32_t>(part.data() - file_.data());
}

}  // namespace ferrule::pki
