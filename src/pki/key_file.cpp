#include <algorithm>

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "ferrule/pki/files.hpp"
#include "pki/algorithms.hpp"
#include "pki/failure_text.hpp"
#include "pki/file_items.hpp"

namespace ferrule::pki {
namespace {

constexpr der::Tag curve_tag = der::constructed(0);

// Holds any key on a named curve whole, and enough of a longer key to tell its type.
using KeyBuffer = Secret<384>;

struct KeyDer {
  Bytes start;
  bool is_whole;
};

// Decodes the file's first private key into `buffer`.
KeyDer find_key(FileItems& items, KeyBuffer& buffer) {
  Status instead = Status::no_private_key;
  for (Item item; items.next(item);) {
    if (item.kind == ItemKind::private_key) {
      const std::size_t size = items.decode(item, buffer);
      return {buffer.first(std::min(size, buffer.size())), size <= buffer.size()};
    }
    // A key that cannot be read matters more than a certificate beside it.
    if (item.kind != ItemKind::other &&
        (instead == Status::no_private_key || instead == Status::certificate_instead_of_key)) {
      const bool trusted = item.kind == ItemKind::trusted_certificate;
      instead = status_naming(trusted ? ItemKind::certificate : item.kind);
    }
  }
  items.fail(instead, Failure::no_offset);
  return {};
}

// What follows the version tells PKCS #8, SEC 1 and PKCS #1 apart.
Result<KeyType> type_of(Bytes start) {
  Reader fields{start};
  if (read_header(fields).tag != der::Tag::sequence) return Status::private_key_malformed;
  der::small_integer(fields);
  if (der::next_is(fields, der::Tag::integer)) return KeyType::rsa;
  if (der::next_is(fields, der::Tag::sequence)) return key_type_of(read_algorithm(fields));
  der::element(fields, der::Tag::octet_string);
  if (fields.status() != Status::ok) return Status::private_key_malformed;
  if (read_header(fields).tag != curve_tag) return KeyType::unknown;
  return curve_of(der::element(fields));
}

// RFC 5915, 3.
Bytes read_sec1(Reader& reader, KeyType type) {
  der::Nested fields{reader};
  if (der::small_integer(fields) != 1) fields.fail(Status::der_bad_value);
  const Bytes scalar = der::content(fields, der::Tag::octet_string);
  if (der::next_is(fields, curve_tag)) {
    der::Nested curve{fields, curve_tag};
    if (curve_of(der::element(curve)) != type) curve.fail(Status::der_bad_value);
  }
  if (!fields.empty()) der::element(fields, der::constructed(1));  // The public key.
  return scalar;
}

// RFC 5958, 2.
Bytes read_pkcs8(Reader& reader, KeyType type) {
  der::Nested fields{reader};
  if (der::small_integer(fields) > 1) fields.fail(Status::der_bad_value);
  read_algorithm(fields);
  Bytes scalar;
  {
    der::Nested key{fields, der::Tag::octet_string};
    scalar = read_sec1(key, type);
  }
  while (!fields.empty()) der::element(fields);  // Attributes, and the public key.
  return scalar;
}

Status copy_scalar(Bytes key, KeyType type, MutableBytes scalar) {
  Reader reader{key};
  Bytes number = read_pkcs8(reader, type);
  if (reader.finish() != Status::ok) {
    reader = Reader{key};
    number = read_sec1(reader, type);
  }
  if (reader.finish() != Status::ok) return Status::private_key_malformed;

  // Some writers drop leading zeros, and some add one. That a key is out of range is public.
  const Bytes excess = number.first(number.size() - std::min(number.size(), scalar.size()));
  if (!ct::is_zero(excess).declassify()) return Status::private_key_out_of_range;
  number = number.subspan(excess.size());
  wipe(scalar);
  copy_bytes(number, scalar.last(number.size()));
  return Status::ok;
}

}  // namespace

Result<KeyType> private_key_type(Bytes file, Failure* failure) {
  FileItems items{file};
  KeyBuffer buffer;
  const Result<KeyType> type = type_of(find_key(items, buffer).start);
  if (!type) items.fail(type.status(), Failure::no_offset);
  FERRULE_TRY(report(items.failure(), failure));
  return type;
}

Status detail::read_ec_scalar(Bytes file, KeyType type, MutableBytes scalar, Failure* failure) {
  FileItems items{file};
  KeyBuffer buffer;
  const KeyDer key = find_key(items, buffer);
  FERRULE_TRY(report(items.failure(), failure));

  const Result<KeyType> found = type_of(key.start);
  if (found && found.value() != type) {
    Failure mismatch{Status::wrong_key_type};
    ValueText { mismatch.expected } -> add(name(type));
    ValueText { mismatch.found } -> add(name(found.value()));
    return report(mismatch, failure);
  }
  if (!found || !key.is_whole) return report({Status::private_key_malformed}, failure);
  return report({copy_scalar(key.start, type, scalar)}, failure);
}

}  // namespace ferrule::pki
