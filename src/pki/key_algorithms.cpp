#include "pki/key_algorithms.hpp"

#include "pki/oid.hpp"

namespace ferrule::pki {
namespace {

struct KeyIdentifier {
  template <std::size_t Size>
  constexpr KeyIdentifier(KeyType named, const std::array<std::uint8_t, Size>& oid)
      : type{named}, size{Size} {
    for (std::size_t i = 0; i < Size; ++i) bytes[i] = oid[i];
  }
  Bytes oid() const { return Bytes{bytes}.first(size); }

  KeyType type;
  std::uint8_t size;
  std::array<std::uint8_t, 9> bytes{};
};

constexpr auto dh_public_number = hex_literal("2a8648ce3e0201");  // 1.2.840.10046.2.1

constexpr KeyIdentifier key_identifiers[] = {
    {KeyType::rsa, hex_literal("2a864886f70d010101")},  // RFC 3279, 2.3.
    {KeyType::dsa, hex_literal("2a8648ce380401")},
    {KeyType::dh, hex_literal("2a864886f70d010301")},  // PKCS #3, 9.
    {KeyType::dh, dh_public_number},
    {KeyType::p256, hex_literal("2a8648ce3d030107")},  // RFC 5480, 2.1.1.1.
    {KeyType::p384, hex_literal("2b81040022")},
    {KeyType::p521, hex_literal("2b81040023")},
    {KeyType::brainpool_p256r1, hex_literal("2b2403030208010107")},  // RFC 5639, 4.1.
    {KeyType::brainpool_p384r1, hex_literal("2b240303020801010b")},
    {KeyType::brainpool_p512r1, hex_literal("2b240303020801010d")},
    {KeyType::sm2, hex_literal("2a811ccf5501822d")},  // GB/T 33560.
    {KeyType::x25519, hex_literal("2b656e")},         // RFC 8410, 3.
    {KeyType::x448, hex_literal("2b656f")},
    {KeyType::ed25519, oid::ed25519},
    {KeyType::ed448, hex_literal("2b6571")},
    {KeyType::ml_kem_512, hex_literal("608648016503040401")},  // 2.16.840.1.101.3.4.4.1
    {KeyType::ml_kem_768, hex_literal("608648016503040402")},
    {KeyType::ml_kem_1024, hex_literal("608648016503040403")},
    {KeyType::ml_dsa_44, hex_literal("608648016503040311")},  // RFC 9881, 2.
    {KeyType::ml_dsa_65, hex_literal("608648016503040312")},
    {KeyType::ml_dsa_87, hex_literal("608648016503040313")},
};

bool is_weierstrass(KeyType type) { return type >= KeyType::p256 && type <= KeyType::sm2; }

KeyType type_named_by(Bytes oid) {
  for (const KeyIdentifier& identifier : key_identifiers) {
    if (same_bytes(identifier.oid(), oid)) return identifier.type;
  }
  return KeyType::unknown;
}

}  // namespace

const char* name(KeyType type) {
  switch (type) {
    case KeyType::rsa: return "RSA";
    case KeyType::dsa: return "DSA";
    case KeyType::dh: return "DH";
    case KeyType::p256: return "P-256";
    case KeyType::p384: return "P-384";
    case KeyType::p521: return "P-521";
    case KeyType::brainpool_p256r1: return "brainpoolP256r1";
    case KeyType::brainpool_p384r1: return "brainpoolP384r1";
    case KeyType::brainpool_p512r1: return "brainpoolP512r1";
    case KeyType::sm2: return "SM2";
    case KeyType::ed25519: return "Ed25519";
    case KeyType::ed448: return "Ed448";
    case KeyType::x25519: return "X25519";
    case KeyType::x448: return "X448";
    case KeyType::ml_kem_512: return "ML-KEM-512";
    case KeyType::ml_kem_768: return "ML-KEM-768";
    case KeyType::ml_kem_1024: return "ML-KEM-1024";
    case KeyType::ml_dsa_44: return "ML-DSA-44";
    case KeyType::ml_dsa_65: return "ML-DSA-65";
    case KeyType::ml_dsa_87: return "ML-DSA-87";
    case KeyType::unknown: break;
  }
  return "unknown";
}

KeyType curve_of(const der::Element& parameters) {
  const KeyType type = type_named_by(parameters.content);
  return parameters.tag == der::Tag::oid && is_weierstrass(type) ? type : KeyType::unknown;
}

KeyType key_type_of(const AlgorithmIdentifier& algorithm) {
  const KeyType type = type_named_by(algorithm.oid);
  // Some writers name SM2 as the algorithm too.
  if (same_bytes(algorithm.oid, oid::ec_public_key) || type == KeyType::sm2) {
    return curve_of(algorithm.parameters);
  }
  if (type == KeyType::dsa || type == KeyType::dh) return type;
  return !is_weierstrass(type) && is_null_or_absent(algorithm.parameters) ? type : KeyType::unknown;
}

Bytes dh_with_order_oid() { return dh_public_number; }

Bytes oid_of(KeyType type) {
  for (const KeyIdentifier& identifier : key_identifiers) {
    if (identifier.type == type) return identifier.oid();
  }
  return {};
}

void write_algorithm(Writer& writer, KeyType type) {
  const der::Enclosing fields{writer};
  if (is_weierstrass(type)) der::write(writer, der::Tag::oid, oid::ec_public_key);
  der::write(writer, der::Tag::oid, oid_of(type));
  if (type == KeyType::rsa) der::write(writer, der::Tag::null, {});
}

}  // namespace ferrule::pki
