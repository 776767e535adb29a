// Splits a PEM (RFC 7468) or DER file into its items, and tells what each is.
#pragma once

#include "base/der.hpp"
#include "ferrule/pki/failure.hpp"

namespace ferrule::pki {

enum class ItemKind : std::uint8_t {
  other,
  certificate,
  trusted_certificate,
  request,
  crl,
  private_key,
  encrypted_key,
  openssh_key,
  public_key,
  pkcs7,
  pkcs12,
};

// The status that tells a user what the item is, where something else was wanted; Status::ok for
// ItemKind::other.
Status status_naming(ItemKind kind);

struct Item {
  ItemKind kind = ItemKind::other;
  Bytes content{};  // DER, or base64 in a PEM file.
  std::uint32_t offset = 0;
  std::string_view label{};  // Empty in a DER file.
};

class FileItems {
 public:
  explicit FileItems(Bytes file);

  bool is_der() const { return is_der_; }

  // False at the end of the file, or after a failure.
  bool next(Item& item);
  // Writes as much of the item's DER as fits, and returns its whole size.
  std::size_t decode(const Item& item, MutableBytes output);

  // The first failure is the one kept.
  void fail(Status reason, std::uint32_t offset);
  const Failure& failure() const { return failure_; }

 private:
  bool next_der(Item& item);
  bool next_pem(Item& item);
  std::uint32_t offset_of(Bytes part) const;

  Bytes file_;
  Reader rest_;
  bool is_der_;
  bool has_pem_;
  Failure failure_;
};

// Reads an element's tag and length alone, for DER of which only the start is at hand.
struct Header {
  der::Tag tag;
  std::size_t length;
};
Header read_header(Reader& reader);

// Whether `size` bytes that begin with `start` are one whole SEQUENCE, and not an empty one.
bool is_one_sequence(Bytes start, std::size_t size);

// Goes by the first few elements; 32 bytes tell all kinds but bare and encrypted keys apart.
ItemKind kind_of_der(Bytes start);

}  // namespace ferrule::pki
