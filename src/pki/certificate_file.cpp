// Bundles from files: certificates, and CRLs.
#include <algorithm>

#include "base/memory.hpp"
#include "ferrule/base/secret.hpp"
#include "ferrule/pki/files.hpp"
#include "pki/crl.hpp"
#include "pki/failure_text.hpp"
#include "pki/file_items.hpp"

namespace ferrule::pki {
namespace {

Status refusal_of(ItemKind kind) {
  if (kind == ItemKind::other) return Status::certificate_malformed;
  // Converting such a key would not help here.
  const bool is_key = kind == ItemKind::encrypted_key || kind == ItemKind::openssh_key;
  return status_naming(is_key ? ItemKind::private_key : kind);
}

// Passing over one of these would silently lose certificates.
bool holds_certificates(ItemKind kind) {
  return kind == ItemKind::trusted_certificate || kind == ItemKind::pkcs7 ||
         kind == ItemKind::pkcs12;
}

// After its issuer, a CRL has a time where a certificate has a SEQUENCE of two.
bool is_crl(Bytes der) {
  Reader fields{der};
  for (int depth = 0; depth < 2; ++depth) fields = Reader{der::content(fields, der::Tag::sequence)};
  if (der::next_is(fields, der::Tag::integer)) der::element(fields);
  der::element(fields, der::Tag::sequence);
  der::element(fields, der::Tag::sequence);
  return der::next_is(fields, der::Tag::utc_time) ||
         der::next_is(fields, der::Tag::generalized_time);
}

// The size of the item's DER.
std::size_t checked_size(FileItems& items, const Item& item) {
  Secret<32> buffer;  // The label may be wrong, and this a key.
  const std::size_t size = items.decode(item, buffer);
  const Bytes start = buffer.first(std::min(size, buffer.size()));
  if (const ItemKind kind = kind_of_der(start); kind != ItemKind::certificate) {
    items.fail(refusal_of(kind), item.offset);
  }
  if (!is_one_sequence(start, size)) items.fail(Status::certificate_malformed, item.offset);
  return size;
}

// Finds every fault before anything is written. Returns the size of the bundle.
std::size_t measure(FileItems& items) {
  std::size_t size = 0;
  Status instead = Status::no_certificate;
  for (Item item; items.next(item);) {
    if (items.is_der() && is_crl(item.content)) item.kind = ItemKind::crl;
    if (item.kind == ItemKind::certificate) {
      size += checked_size(items, item);
    } else if (items.is_der() || holds_certificates(item.kind)) {
      // DER is used in place, so it cannot have gaps.
      items.fail(refusal_of(item.kind), item.offset == 0 ? Failure::no_offset : item.offset);
    } else if (item.kind != ItemKind::other) {
      instead = refusal_of(item.kind);
    }
  }
  if (size == 0) items.fail(instead, Failure::no_offset);
  return size;
}

bool is_sound_but_no_crl(const Item& item) {
  if (item.kind == ItemKind::certificate)
    return Certificate::parse(item.content).status() == Status::ok;
  return item.kind != ItemKind::crl && item.kind != ItemKind::other;
}

// The first bytes of DER do not tell a CRL from a certificate, but all of it is at hand.
std::size_t measure_crls(FileItems& items) {
  std::size_t size = 0;
  for (Item item; items.next(item);) {
    if (item.kind == ItemKind::pkcs7 || item.kind == ItemKind::pkcs12) {
      items.fail(status_naming(item.kind), item.offset);
    }
    if (!items.is_der() && item.kind != ItemKind::crl) continue;
    Secret<8> start;
    const std::size_t item_size = items.decode(item, start);
    if (items.is_der()
            ? !Crl::parse(item.content)
            : !is_one_sequence(start.first(std::min(item_size, start.size())), item_size)) {
      items.fail(is_sound_but_no_crl(item) ? Status::no_crl : Status::crl_malformed, item.offset);
    }
    size += item_size;
  }
  if (size == 0) items.fail(Status::no_crl, Failure::no_offset);
  return size;
}

// After the items of this kind have been measured.
Result<Bundle> gather(Bytes file, FileItems& items, ItemKind kind, std::size_t size,
                      MutableBytes output, Failure* failure) {
  FERRULE_TRY(report(items.failure(), failure));
  if (items.is_der()) return Bundle{file.first(size)};

  if (size > output.size()) {
    return report({.status = Status::output_too_small,
                   .expected = {static_cast<std::int64_t>(size)},
                   .found = {static_cast<std::int64_t>(output.size())}},
                  failure);
  }
  if (overlap(file, output.first(size)) && output.data() > file.data()) {
    return report({Status::buffers_overlap}, failure);
  }
  items = FileItems{file};
  std::size_t written = 0;
  for (Item item; items.next(item);) {
    if (item.kind == kind) written += items.decode(item, output.subspan(written));
  }
  return Bundle{output.first(size)};
}

}  // namespace

Result<Bundle> read_certificates(Bytes file, MutableBytes output, Failure* failure) {
  FileItems items{file};
  return gather(file, items, ItemKind::certificate, measure(items), output, failure);
}

Result<Bundle> read_crls(Bytes file, MutableBytes output, Failure* failure) {
  FileItems items{file};
  return gather(file, items, ItemKind::crl, measure_crls(items), output, failure);
}

}  // namespace ferrule::pki
