// Keys of DSA and Diffie-Hellman (RFC 3279, 2.3.2 and 2.3.3, and PKCS #3). Each half is an INTEGER.
#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "ferrule/crypto/dh.hpp"
#include "ferrule/crypto/dsa.hpp"
#include "pki/keys/instances.hpp"
#include "pki/keys/reading.hpp"
#include "pki/keys/writing.hpp"

namespace ferrule::pki {
namespace {

template <class Parameters>
constexpr KeyType group_type = Parameters::kind == JobKind::dsa ? KeyType::dsa : KeyType::dh;

struct GroupKeyNumbers {
  GroupNumbers group{};
  Bytes x{};
  std::optional<Bytes> y{};
};

GroupNumbers read_dsa_group(Reader& fields) {
  return {der::unsigned_integer(fields), der::unsigned_integer(fields),
          der::unsigned_integer(fields)};
}

Result<GroupNumbers> read_group(const AlgorithmIdentifier& algorithm, KeyType type) {
  GroupNumbers group;
  Reader reader{algorithm.parameters.encoding};
  {
    der::Nested fields{reader};
    if (type == KeyType::dsa) {
      group = read_dsa_group(fields);
    } else {
      group.p = der::unsigned_integer(fields);
      group.g = der::unsigned_integer(fields);
      if (same_bytes(algorithm.oid, dh_with_order_oid())) {
        group.q = der::unsigned_integer(fields);
        if (group.q.empty()) return Status::parameters_invalid;  // Zero is not "left out".
      }
      // The length of keys, or the cofactor and the seed of the primes.
      while (!fields.empty()) der::element(fields);
    }
  }
  if (reader.finish() != Status::ok) return Status::parameters_invalid;
  return group;
}

Result<Bytes> read_group_number(Bytes encoded, Status malformed) {
  Reader reader{encoded};
  const Bytes number = der::unsigned_integer(reader);
  if (reader.finish() != Status::ok) return malformed;
  return number;
}

Status read_traditional_dsa(Bytes key, GroupKeyNumbers& numbers) {
  Reader reader{key};
  {
    der::Nested fields{reader};
    if (der::small_integer(fields) != 0) fields.fail(Status::der_bad_value);
    numbers.group = read_dsa_group(fields);
    numbers.y = der::unsigned_integer(fields);
    numbers.x = der::unsigned_integer(fields);
  }
  return private_syntax(reader);
}

Status read_private_numbers(const StoredKey& stored, KeyType type, GroupKeyNumbers& numbers) {
  if (stored.is_traditional()) return read_traditional_dsa(stored.key, numbers);
  const Result<GroupNumbers> group = read_group(stored.algorithm, type);
  FERRULE_TRY(group.status());
  const Result<Bytes> x = read_group_number(stored.key, Status::private_key_malformed);
  FERRULE_TRY(x.status());
  numbers = {group.value(), x.value()};
  if (!stored.public_key) return Status::ok;
  const Result<Bytes> y = read_group_number(*stored.public_key, Status::private_key_malformed);
  numbers.y = y.value();
  return y.status();
}

template <class Parameters>
Status check_group_half(const GroupPrivateKey<Parameters>& key, Bytes stored) {
  GroupPublicKey<Parameters> half;
  FERRULE_TRY(half.derive(key));
  Bytes derived = half.bytes();
  ct::declassify(derived);  // The public key.
  while (derived.front() == 0) derived = derived.subspan(1);
  return same_bytes(derived, stored) ? Status::ok : Status::key_pair_mismatch;
}

void write_dsa_group(Writer& writer, const GroupNumbers& group) {
  for (const Bytes number : {group.p, group.q, group.g}) der::write_unsigned(writer, number);
}

struct GroupAlgorithm {
  void operator()(Writer& writer) const {
    const bool has_order = !group.q.empty();
    const der::Enclosing fields{writer};
    der::write(writer, der::Tag::oid,
               type == KeyType::dh && has_order ? dh_with_order_oid() : oid_of(type));
    const der::Enclosing parameters{writer};
    if (type == KeyType::dsa) return write_dsa_group(writer, group);
    der::write_unsigned(writer, group.p);
    der::write_unsigned(writer, group.g);
    if (has_order) der::write_unsigned(writer, group.q);
  }

  KeyType type;
  const GroupNumbers& group;
};

Result<std::size_t> write_traditional_dsa(const legacy::DsaPrivateKey& key, MutableBytes output,
                                          KeyFormat format) {
  legacy::DsaPublicKey half;
  FERRULE_TRY(half.derive(key));
  const auto content = [&](Writer& writer) {
    const der::Enclosing fields{writer};
    write_version(writer, 0);
    write_dsa_group(writer, key.parameters().numbers());
    der::write_unsigned(writer, half.bytes());
    der::write_unsigned(writer, key.job_key().secret);
  };
  return write_key_item("DSA PRIVATE KEY", content, output, format);
}

}  // namespace

template <class Parameters>
Status read_private_key(Bytes file, GroupPrivateKey<Parameters>& key, MutableBytes storage,
                        Failure* failure, Route route) {
  constexpr KeyType type = group_type<Parameters>;
  const auto set = [&](const StoredKey& stored) {
    GroupKeyNumbers numbers;
    FERRULE_TRY(read_private_numbers(stored, type, numbers));
    FERRULE_TRY(key.set(Parameters{numbers.group, route}, numbers.x, route));
    wipe(storage.subspan(static_cast<std::size_t>(numbers.x.data() - storage.data()),
                         numbers.x.size()));
    return numbers.y ? check_group_half(key, *numbers.y) : Status::ok;
  };
  return import_viewing_key(open_private_key, file, type, key, storage, failure, set);
}

template <class Parameters>
Status read_public_key(Bytes file, GroupPublicKey<Parameters>& key, MutableBytes storage,
                       Failure* failure, Route route) {
  constexpr KeyType type = group_type<Parameters>;
  const auto set = [&](const StoredKey& stored) {
    const Result<GroupNumbers> group = read_group(stored.algorithm, type);
    FERRULE_TRY(group.status());
    const Result<Bytes> y = read_group_number(stored.key, Status::public_key_malformed);
    FERRULE_TRY(y.status());
    return key.set(Parameters{group.value(), route}, y.value(), route);
  };
  return import_viewing_key(open_public_key, file, type, key, storage, failure, set);
}

template <class Parameters>
Result<std::size_t> write_private_key(const GroupPrivateKey<Parameters>& key, MutableBytes output,
                                      KeyFormat format) {
  FERRULE_TRY(key.status());
  if (key.is_in_device()) return Status::key_not_exportable;
  const GroupNumbers& group = key.parameters().numbers();
  if (overlap(group.p, output)) return Status::buffers_overlap;
  if constexpr (group_type<Parameters> == KeyType::dsa) {
    if (format.traditional) return write_traditional_dsa(key, output, format);
  }
  const auto x = [&](Writer& writer) { der::write_unsigned(writer, key.job_key().secret); };
  return write_pkcs8(GroupAlgorithm{group_type<Parameters>, group}, x, output, format);
}

template <class Parameters>
Result<std::size_t> write_public_key(const GroupPublicKey<Parameters>& key, MutableBytes output,
                                     KeyFormat format) {
  FERRULE_TRY(key.status());
  const GroupNumbers& group = key.parameters().numbers();
  if (overlap(group.p, output)) return Status::buffers_overlap;
  const auto y = [&](Writer& writer) { der::write_unsigned(writer, key.bytes()); };
  return write_key_info(GroupAlgorithm{group_type<Parameters>, group}, y, output, format);
}

template Status read_private_key(Bytes, DhPrivateKey&, MutableBytes, Failure*, Route);
template Status read_public_key(Bytes, DhPublicKey&, MutableBytes, Failure*, Route);
FERRULE_KEY_WRITERS(DhPrivateKey, DhPublicKey);

template Status read_private_key(Bytes, legacy::DsaPrivateKey&, MutableBytes, Failure*, Route);
template Status read_public_key(Bytes, legacy::DsaPublicKey&, MutableBytes, Failure*, Route);
FERRULE_KEY_WRITERS(legacy::DsaPrivateKey, legacy::DsaPublicKey);

}  // namespace ferrule::pki
