// Key locations. The material of a device's key is the stored form of a wrapped key, or names one
// of the device's own slots.
#include "base/reader.hpp"
#include "base/writer.hpp"
#include "ferrule/crypto/device_keys.hpp"
#include "psa/ferrule.h"
#include "psa/key_material.hpp"

namespace ferrule::psa {
namespace {

static_assert(max_blob_size == job::WrapKey::max_blob_size);
static_assert(!may_have_devices || key_capacity >= max_wrapped_key_size);
static_assert(FERRULE_PSA_ATTESTATION_KEY == static_cast<int>(BuiltInKey::attestation) &&
              FERRULE_PSA_APPLICATION_AES_KEY == static_cast<int>(BuiltInKey::application_aes));

constexpr std::uint32_t slot_magic = 'F' << 24 | 'S' << 16 | 'K' << 8 | 1;

struct Location {
  psa_key_location_t number = 0;
  EngineId device = EngineId::none;
  Wrapping wrapping = Wrapping::unique_to_device;
};
constinit Location locations[4];

Location* find_location(psa_key_location_t number) {
  for (Location& location : locations) {
    if (location.number == number) return &location;
  }
  return nullptr;
}

const Location* location_of(const Key& key) {
  return find_location(PSA_KEY_LIFETIME_GET_LOCATION(key.attributes.lifetime));
}

// A device's key on a Weierstrass curve has one use, which the policy picks.
DeviceKeyType device_type_of(const Key& key) {
  using Type = DeviceKeyType;
  const std::size_t bits = key.bits();
  const bool agrees = PSA_ALG_IS_ECDH(key.attributes.algorithm);
  switch (key.type()) {
    case PSA_KEY_TYPE_AES:
      return bits == 128 ? Type::aes128 : bits == 192 ? Type::aes192 : Type::aes256;
    case PSA_KEY_TYPE_CHACHA20: return Type::chacha20;
    case PSA_KEY_TYPE_HMAC:
      return bits <= 8 * secret_size(Type::hmac) ? Type::hmac : Type::unspecified;
    case PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1):
      if (bits == 256) return agrees ? Type::ecdh_p256 : Type::ecdsa_p256;
      if (bits == 384) return agrees ? Type::ecdh_p384 : Type::ecdsa_p384;
      return agrees ? Type::ecdh_p521 : Type::ecdsa_p521;
    case PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_MONTGOMERY):
      return bits == 255 ? Type::x25519 : Type::unspecified;
    case PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_TWISTED_EDWARDS):
      return bits == 255 ? Type::ed25519 : Type::unspecified;
    default: return Type::unspecified;
  }
}

psa_status_t check_for_device(const Key& key) {
  FERRULE_PSA_TRY(require(!key.is_local()));
  FERRULE_PSA_TRY(
      require(location_of(key) != nullptr && device_type_of(key) != DeviceKeyType::unspecified,
              PSA_ERROR_NOT_SUPPORTED));
  return check_drawable(key.type(), key.bits());
}

psa_status_t open_in_device(Key& key) {
  FERRULE_PSA_TRY(check_for_device(key));
  Reader reader{key.material()};
  if (reader.u32() == slot_magic) {
    key.device = {EngineId{reader.u8()}, DeviceKeyType{reader.u8()}, reader.u32()};
    FERRULE_PSA_TRY(reader.finish());
  } else {
    // A copy of a key for ECDH may permit no algorithm, so the type is the one that was stored.
    reader.u8();
    const Result<DeviceKey> handle = load_wrapped_key(key.material(), DeviceKeyType{reader.u8()});
    FERRULE_PSA_TRY(handle.status());
    key.device = handle.value();
  }
  const bool suits =
      key.device.type == device_type_of(key) || key.attributes.algorithm == PSA_ALG_NONE;
  return require(suits && key.device.owner == location_of(key)->device &&
                 key.device.blob.size() <= max_blob_size);
}

template <class Make>
psa_status_t keep_wrapped(Key& key, Make make) {
  FERRULE_PSA_TRY(check_for_device(key));
  std::array<std::uint8_t, max_wrapped_key_size> room{};
  const Result<Bytes> stored = make(*location_of(key), room);
  FERRULE_PSA_TRY(stored.status());
  wipe(key.storage, sizeof key.storage);
  copy_bytes(stored.value(), key.resize(stored->size()));
  return open_in_device(key);
}

psa_status_t generate_in_device(Key& key) {
  // A device makes HMAC keys of one size.
  FERRULE_PSA_TRY(
      require(key.type() != PSA_KEY_TYPE_HMAC || key.bits() == 8 * secret_size(DeviceKeyType::hmac),
              PSA_ERROR_NOT_SUPPORTED));
  return keep_wrapped(key, [&](const Location& location, MutableBytes room) {
    return generate_wrapped_key(location.device, device_type_of(key), room, location.wrapping);
  });
}

// The key has been validated, so no curve is named, and none is linked.
psa_status_t wrap_in_device(Key& key) {
  return keep_wrapped(key, [&](const Location& location, MutableBytes room) {
    return detail::wrap_key(location.device, {device_type_of(key), nullptr, key.material()}, room,
                            location.wrapping);
  });
}

constexpr KeyDevices located_devices{
    [](psa_key_location_t number) { return find_location(number) != nullptr; }, &generate_in_device,
    &wrap_in_device, &open_in_device};

template <class Find>
psa_status_t adopt(const psa_key_attributes_t& attributes, psa_key_id_t& id, Find find) {
  id = PSA_KEY_ID_NULL;
  NewKey made;
  FERRULE_PSA_TRY(made.reserve(attributes));
  FERRULE_PSA_TRY(check_for_device(*made));
  const Result<DeviceKey> handle = find(location_of(*made)->device, device_type_of(*made));
  FERRULE_PSA_TRY(handle.status());
  Writer writer{made->storage};
  writer.u32(slot_magic);
  writer.u8(static_cast<std::uint8_t>(handle->owner));
  writer.u8(static_cast<std::uint8_t>(handle->type));
  writer.u32(handle->slot);
  made->size = writer.size();
  FERRULE_PSA_TRY(open_in_device(*made));
  return made.commit(id);
}

}  // namespace
}  // namespace ferrule::psa

using namespace ferrule;
using namespace ferrule::psa;

psa_status_t ferrule_psa_set_location(psa_key_location_t location, ferrule_engine_t device,
                                      unsigned flags) {
  if (!may_have_devices) return PSA_ERROR_NOT_SUPPORTED;
  FERRULE_PSA_TRY(require(location != PSA_KEY_LOCATION_LOCAL_STORAGE && location >> 24 == 0 &&
                          device > ferrule_engine_composed &&
                          device < static_cast<int>(engine_id_limit) &&
                          flags <= FERRULE_PSA_EVEN_ON_OPEN_DEVICE));
  Location* entry = find_location(location);
  if (entry == nullptr) entry = find_location(0);
  if (entry == nullptr) return PSA_ERROR_INSUFFICIENT_MEMORY;
  *entry = {location, static_cast<EngineId>(device),
            flags != 0 ? Wrapping::even_on_open_device : Wrapping::unique_to_device};
  key_devices = &located_devices;
  return PSA_SUCCESS;
}

psa_status_t ferrule_psa_adopt_slot_key(const psa_key_attributes_t* attributes, uint32_t slot,
                                        psa_key_id_t* key) {
  return adopt(*attributes, *key, [&](EngineId device, DeviceKeyType type) {
    return DeviceKey{device, type, slot};
  });
}

psa_status_t ferrule_psa_adopt_built_in_key(const psa_key_attributes_t* attributes, int name,
                                            psa_key_id_t* key) {
  *key = PSA_KEY_ID_NULL;
  FERRULE_PSA_TRY(
      require(name == FERRULE_PSA_ATTESTATION_KEY || name == FERRULE_PSA_APPLICATION_AES_KEY));
  return adopt(*attributes, *key, [&](EngineId device, DeviceKeyType) {
    return built_in_key(device, static_cast<BuiltInKey>(name));
  });
}
