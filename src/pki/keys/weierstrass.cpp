// Keys on the Weierstrass curves: RFC 5915 for the private half, and RFC 5480 for the public.
#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "ferrule/crypto/ec_key.hpp"
#include "pki/keys/instances.hpp"
#include "pki/keys/reading.hpp"
#include "pki/keys/writing.hpp"

namespace ferrule::pki {
namespace {

constexpr der::Tag sec1_curve_tag = der::constructed(0), sec1_point_tag = der::constructed(1);

struct Sec1Key {
  Bytes scalar{};
  std::optional<Bytes> point{};
};

Sec1Key read_sec1(Reader& reader, KeyType type) {
  der::Nested fields{reader};
  if (der::small_integer(fields) != 1) fields.fail(Status::der_bad_value);
  Sec1Key key{der::content(fields, der::Tag::octet_string)};
  if (der::next_is(fields, sec1_curve_tag)) {
    der::Nested curve{fields, sec1_curve_tag};
    if (curve_of(der::element(curve)) != type) curve.fail(Status::der_bad_value);
  }
  if (!fields.empty()) {
    der::Nested point{fields, sec1_point_tag};
    key.point = der::bit_string(point);
  }
  return key;
}

// Some writers drop leading zeros, and some add one. That a key is out of range is public.
Status fit_scalar(Bytes number, MutableBytes zeroed_scalar) {
  const std::size_t size = zeroed_scalar.size();
  const std::size_t excess = number.size() > size ? number.size() - size : 0;
  if (!ct::is_zero(number.first(excess)).declassify()) return Status::private_key_out_of_range;
  copy_bytes(number.subspan(excess), zeroed_scalar.last(number.size() - excess));
  return Status::ok;
}

// `stored` has any form of SEC 1, 2.3.3, or is in X9.62's hybrid one.
Status check_stored_point(const std::optional<Bytes>& stored, Bytes uncompressed) {
  if (!stored) return Status::ok;
  Reader point{*stored};
  const unsigned form = point.u8(), parity = uncompressed.back() & 1U;
  const Bytes both = uncompressed.subspan(1);
  const bool is_compressed = form == (2 | parity);
  const bool is_whole = form == ferrule::detail::uncompressed_point || form == (6 | parity);
  const bool agrees = (is_compressed || is_whole) &&
                      same_bytes(point.rest(), is_whole ? both : both.first(both.size() / 2));
  return agrees ? Status::ok : Status::key_pair_mismatch;
}

Result<std::size_t> write_ec_private_key(KeyType type, Bytes scalar, Bytes point,
                                         MutableBytes output, KeyFormat format) {
  const auto sec1 = [&](Writer& writer) {
    const der::Enclosing fields{writer};
    write_version(writer, 1);
    der::write(writer, der::Tag::octet_string, scalar);
    if (format.traditional) {  // PKCS #8 names it outside.
      const der::Enclosing curve{writer, sec1_curve_tag};
      der::write(writer, der::Tag::oid, oid_of(type));
    }
    const der::Enclosing field{writer, sec1_point_tag};
    const der::Enclosing bits{writer, der::Tag::bit_string};
    writer.bytes(point);
  };
  if (format.traditional) return write_key_item("EC PRIVATE KEY", sec1, output, format);
  return write_pkcs8(AlgorithmOf{type}, sec1, output, format);
}

template <class Curve>
class PointInFormat {
 public:
  PointInFormat(const EcPublicKey<Curve>& key, KeyFormat format) : bytes_{key.bytes()} {
    if (format.compressed && key.export_compressed(compressed_) == Status::ok) bytes_ = compressed_;
  }
  Bytes bytes() const { return bytes_; }

 private:
  std::array<std::uint8_t, Curve::compressed_public_key_size> compressed_{};
  Bytes bytes_;
};

}  // namespace

template <class Curve>
Status read_private_key(Bytes file, EcPrivateKey<Curve>& key, Failure* failure, Route route) {
  constexpr KeyType type = detail::key_type_of<Curve>;
  Secret<key_wrapping_size + Curve::private_key_size + 2 * Curve::public_key_size> buffer;
  const auto set = [&](const StoredKey& stored) {
    Reader reader{stored.key};
    const Sec1Key sec1 = read_sec1(reader, type);
    FERRULE_TRY(private_syntax(reader));
    Secret<Curve::private_key_size> scalar;
    FERRULE_TRY(fit_scalar(sec1.scalar, scalar));
    FERRULE_TRY(key.set(scalar, route));
    if (!sec1.point && !stored.public_key) return Status::ok;

    std::array<std::uint8_t, Curve::public_key_size> derived{};
    FERRULE_TRY(EcPublicKeyDerivation<Curve>{key, derived}.wait());
    ct::declassify(derived);  // The public key.
    FERRULE_TRY(check_stored_point(sec1.point, derived));
    return check_stored_point(stored.public_key, derived);
  };
  return import_key(open_private_key(file, type, {buffer}, failure), key, failure, set);
}

template <class Curve>
Status read_public_key(Bytes file, EcPublicKey<Curve>& key, Failure* failure, Route route) {
  std::array<std::uint8_t, key_wrapping_size> buffer{};
  const auto set = [&](const StoredKey& stored) { return key.set_any_form(stored.key, route); };
  return import_key(open_public_key(file, detail::key_type_of<Curve>, {buffer}, failure), key,
                    failure, set);
}

template <class Curve>
Result<std::size_t> write_private_key(const EcPrivateKey<Curve>& key, MutableBytes output,
                                      KeyFormat format) {
  Secret<Curve::private_key_size> scalar;
  FERRULE_TRY(key.export_to(scalar));
  EcPublicKey<Curve> half;
  FERRULE_TRY(half.derive(key));
  return write_ec_private_key(detail::key_type_of<Curve>, scalar,
                              PointInFormat{half, format}.bytes(), output, format);
}

template <class Curve>
Result<std::size_t> write_public_key(const EcPublicKey<Curve>& key, MutableBytes output,
                                     KeyFormat format) {
  FERRULE_TRY(key.status());
  return write_key_info(detail::key_type_of<Curve>, PointInFormat{key, format}.bytes(), output,
                        format);
}

FERRULE_KEY_FILES(EcPrivateKey<P256>, EcPublicKey<P256>);
FERRULE_KEY_FILES(EcPrivateKey<P384>, EcPublicKey<P384>);
FERRULE_KEY_FILES(EcPrivateKey<P521>, EcPublicKey<P521>);
FERRULE_KEY_FILES(EcPrivateKey<BrainpoolP256r1>, EcPublicKey<BrainpoolP256r1>);
FERRULE_KEY_FILES(EcPrivateKey<BrainpoolP384r1>, EcPublicKey<BrainpoolP384r1>);
FERRULE_KEY_FILES(EcPrivateKey<BrainpoolP512r1>, EcPublicKey<BrainpoolP512r1>);
FERRULE_KEY_FILES(EcPrivateKey<Sm2Curve>, EcPublicKey<Sm2Curve>);

}  // namespace ferrule::pki
