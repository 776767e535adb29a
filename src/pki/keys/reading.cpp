#include "pki/keys/reading.hpp"

#include "base/affixes.hpp"
#include "base/constant_time.hpp"
#include "pki/file_items.hpp"
#include "pki/oid.hpp"

namespace ferrule::pki {
namespace {

// Reaches past the private number of any SEC 1 key, to the name of its curve.
using KeyStart = Secret<128>;

// What sets the two halves apart.
struct Half {
  ItemKind kind;
  Status absent;
  Status malformed;
  Status (*instead)(ItemKind found);
  Result<KeyType> (*type_of)(Reader fields, const Item& item);
  StoredKey (*unwrap)(Reader& reader);
};

Result<KeyType> supported(KeyType type) {
  if (type == KeyType::unknown) return Status::unsupported_key_type;
  return type;
}

// The parameters may be long, so only their start need be at hand.
Result<KeyType> type_of_algorithm(Reader fields, Status malformed) {
  const std::size_t size = read_header(fields).length;
  const der::Element oid = der::element(fields, der::Tag::oid);
  AlgorithmIdentifier algorithm{oid.content};
  if (size > oid.encoding.size()) {
    if (!der::next_is(fields, der::Tag::sequence)) {
      algorithm.parameters = der::element(fields);
    } else if (same_bytes(algorithm.oid, oid::ec_public_key)) {
      return Status::curve_not_named;
    } else {
      algorithm.parameters.tag = der::Tag::sequence;
    }
  }
  if (fields.status() != Status::ok) return malformed;
  return supported(key_type_of(algorithm));
}

// OpenSSL's DSA key and PKCS #1 are both lists of integers, of six and of nine.
bool is_traditional_dsa(const Item& item) {
  if (!item.label.empty()) return starts_with(item.label, "DSA");
  Reader reader{item.content};
  reader = Reader{der::content(reader, der::Tag::sequence)};
  for (int field = 0; field < 6; ++field) der::element(reader);
  return reader.finish() == Status::ok;
}

// What follows the version tells PKCS #8, PKCS #1 and SEC 1 apart.
Result<KeyType> type_of_private(Reader fields, const Item& item) {
  der::small_integer(fields);
  if (der::next_is(fields, der::Tag::sequence)) {
    return type_of_algorithm(fields, Status::private_key_malformed);
  }
  if (der::next_is(fields, der::Tag::integer)) {
    return is_traditional_dsa(item) ? KeyType::dsa : KeyType::rsa;
  }
  der::element(fields, der::Tag::octet_string);
  if (fields.status() != Status::ok) return Status::private_key_malformed;
  if (read_header(fields).tag != der::constructed(0) || !der::next_is(fields, der::Tag::oid)) {
    return Status::curve_not_named;
  }
  return supported(curve_of(der::element(fields)));
}

Result<KeyType> type_of_public(Reader fields, const Item&) {
  if (der::next_is(fields, der::Tag::integer)) return KeyType::rsa;
  if (!der::next_is(fields, der::Tag::sequence)) return Status::public_key_malformed;
  return type_of_algorithm(fields, Status::public_key_malformed);
}

// Its tag is implicit, but some writers make it explicit.
Bytes read_pkcs8_public_key(Reader& fields) {
  if (der::next_is(fields, der::constructed(1))) {
    der::Nested field{fields, der::constructed(1)};
    return der::bit_string(field);
  }
  Reader bits{der::content(fields, der::primitive(1))};
  if (bits.u8() != 0) fields.fail(Status::der_bad_value);
  return bits.rest();
}

// RFC 5958, 2.
StoredKey unwrap_private(Reader& reader) {
  StoredKey stored{.key = reader.unread()};
  der::Nested fields{reader};
  const std::uint32_t version = der::small_integer(fields);
  if (!der::next_is(fields, der::Tag::sequence)) return fields.rest(), stored;
  if (version > 1) fields.fail(Status::der_bad_value);
  stored.algorithm = read_algorithm(fields);
  stored.key = der::content(fields, der::Tag::octet_string);
  if (der::next_is(fields, der::constructed(0))) der::element(fields);  // Attributes.
  if (!fields.empty()) stored.public_key = read_pkcs8_public_key(fields);
  return stored;
}

// RFC 5280, 4.1.
StoredKey unwrap_public(Reader& reader) {
  StoredKey stored{.key = reader.unread()};
  der::Nested fields{reader};
  if (!der::next_is(fields, der::Tag::sequence)) return fields.rest(), stored;
  stored.algorithm = read_algorithm(fields);
  stored.key = der::bit_string(fields);
  return stored;
}

Status instead_of_public(ItemKind found) {
  switch (found) {
    case ItemKind::certificate: return Status::certificate_instead_of_public_key;
    case ItemKind::private_key: return Status::private_instead_of_public_key;
    default: return status_naming(found);
  }
}

constexpr Half private_half{
    ItemKind::private_key, Status::no_private_key, Status::private_key_malformed,
    &status_naming,        &type_of_private,       &unwrap_private};
constexpr Half public_half{
    ItemKind::public_key, Status::no_public_key, Status::public_key_malformed,
    &instead_of_public,   &type_of_public,       &unwrap_public};

bool find_key(const Half& half, FileItems& items, Item& item) {
  ItemKind instead = ItemKind::other;
  while (items.next(item)) {
    if (item.kind == half.kind) return true;
    // A key that cannot be read matters more than a certificate beside it.
    if (item.kind != ItemKind::other &&
        (instead == ItemKind::other || instead == ItemKind::certificate)) {
      instead = item.kind == ItemKind::trusted_certificate ? ItemKind::certificate : item.kind;
    }
  }
  items.fail(instead == ItemKind::other ? half.absent : half.instead(instead), Failure::no_offset);
  return false;
}

struct FoundKey {
  Item item{};
  KeyType type = KeyType::unknown;
  std::size_t size = 0;  // Of its DER.
};

// A failure is kept in `items`.
FoundKey identify_key(const Half& half, FileItems& items) {
  FoundKey found;
  if (!find_key(half, items, found.item)) return found;
  KeyStart start;
  found.size = items.decode(found.item, start);
  Reader fields{start.first(found.size < start.size() ? found.size : start.size())};
  const bool is_whole = is_one_sequence(fields.unread(), found.size);
  read_header(fields);
  const Result<KeyType> type = is_whole ? half.type_of(fields, found.item) : half.malformed;
  if (!type) items.fail(type.status(), Failure::no_offset);
  found.type = type.value();
  return found;
}

Result<KeyType> key_type_in(const Half& half, Bytes file, Failure* failure) {
  FileItems items{file};
  const KeyType type = identify_key(half, items).type;
  FERRULE_TRY(report(items.failure(), failure));
  return type;
}

Result<StoredKey> open_key(const Half& half, Bytes file, KeyType type, KeyRoom room,
                           Failure* failure) {
  FileItems items{file};
  const FoundKey found = identify_key(half, items);
  Failure fault = items.failure();
  if (fault.status != Status::ok) return report(fault, failure);
  if (found.type != type) {
    fault.status = Status::wrong_key_type;
    ValueText { fault.expected } -> add(name(type));
    ValueText { fault.found } -> add(name(found.type));
  } else if (found.size > room.bytes.size()) {
    fault.status = room.if_too_small;
    fault.expected.number = static_cast<std::int64_t>(found.size);
    fault.found.number = static_cast<std::int64_t>(room.bytes.size());
  } else if (overlap(file, room.bytes)) {
    fault.status = Status::buffers_overlap;
  } else {
    Reader reader{room.bytes.first(items.decode(found.item, room.bytes))};
    const StoredKey stored = half.unwrap(reader);
    if (reader.finish() == Status::ok) return stored;
    fault.status = half.malformed;
  }
  return report(fault, failure);
}

}  // namespace

Result<KeyType> private_key_type(Bytes file, Failure* failure) {
  return key_type_in(private_half, file, failure);
}

Result<KeyType> public_key_type(Bytes file, Failure* failure) {
  return key_type_in(public_half, file, failure);
}

Result<StoredKey> open_private_key(Bytes file, KeyType type, KeyRoom room, Failure* failure) {
  return open_key(private_half, file, type, room, failure);
}

Result<StoredKey> open_public_key(Bytes file, KeyType type, KeyRoom room, Failure* failure) {
  return open_key(public_half, file, type, room, failure);
}

Status check_public_half(const StoredKey& stored, Bytes derived) {
  ct::declassify(derived);  // The public key.
  const bool agrees = !stored.public_key || same_bytes(*stored.public_key, derived);
  return agrees ? Status::ok : Status::key_pair_mismatch;
}

}  // namespace ferrule::pki
