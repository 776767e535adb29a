#include "ferrule/pki/public_key_info.hpp"

#include <bit>

#include "pki/algorithms.hpp"

namespace ferrule::pki {

Result<PublicKeyInfo> PublicKeyInfo::parse(Bytes der) {
  PublicKeyInfo info{.der = der};
  Reader reader{der};
  {
    der::Nested fields{reader};
    info.type = key_type_of(read_algorithm(fields));
    info.key = der::bit_string(fields);
  }
  FERRULE_TRY(reader.finish());

  if (info.type == KeyType::rsa) {  // RFC 8017, A.1.1.
    reader = Reader{info.key};
    der::Nested numbers{reader};
    info.key = der::unsigned_integer(numbers);
    info.rsa_exponent = der::unsigned_integer(numbers);
  }
  FERRULE_TRY(reader.finish());
  return info;
}

std::size_t PublicKeyInfo::rsa_bits() const {
  if (type != KeyType::rsa || key.empty()) return 0;
  return 8 * key.size() - static_cast<std::size_t>(std::countl_zero(key.front()));
}

}  // namespace ferrule::pki
