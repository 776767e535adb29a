// Setting a key from a file or a device.
#include "c/failure.hpp"
#include "c/key.hpp"
#include "ferrule/crypto/device_keys.hpp"
#include "ferrule/pki/key_files.hpp"
#include "ferrule/tls/credentials.hpp"

namespace ferrule::c {
namespace {

template <class Curve>
Result<Bytes> derive_point(const void* object, MutableBytes room) {
  const auto& key = *static_cast<const EcPrivateKey<Curve>*>(object);
  FERRULE_TRY(EcPublicKeyDerivation<Curve>{key, room}.wait());
  return Bytes{room}.first(Curve::public_key_size);
}

Result<Bytes> ed25519_point(const void* object, MutableBytes /*room*/) {
  return Bytes{static_cast<const Ed25519PrivateKey*>(object)->public_key()};
}

template <class Object>
constexpr KeyCode key_code{&clear_key<Object>, nullptr};
template <class Curve>
constexpr KeyCode key_code<EcPrivateKey<Curve>>{&clear_key<EcPrivateKey<Curve>>,
                                                &derive_point<Curve>};
template <>
constexpr KeyCode key_code<Ed25519PrivateKey>{&clear_key<Ed25519PrivateKey>, &ed25519_point};

template <class Object, class... Struct>
ferrule_status_t read_key(ferrule_key_t* memory, Bytes file, ferrule_route_t route,
                          ferrule_failure_t* failure, Struct&... larger) {
  if (memory == nullptr) return refuse(failure, Status::argument_invalid);
  Key& key = Held<Key>::make_in(*memory);
  Object& object = key.hold<Object>(key_code<Object>, larger...);
  key.status = pki::read_private_key(file, object, failure_in(failure), from_c(route));
  return to_c(key.status);
}

static_assert(DeviceKeyType{FERRULE_DEVICE_KEY_ECDSA_P256} == DeviceKeyType::ecdsa_p256 &&
              DeviceKeyType{FERRULE_DEVICE_KEY_ECDSA_P384} == DeviceKeyType::ecdsa_p384 &&
              DeviceKeyType{FERRULE_DEVICE_KEY_ECDSA_P521} == DeviceKeyType::ecdsa_p521 &&
              DeviceKeyType{FERRULE_DEVICE_KEY_ED25519} == DeviceKeyType::ed25519);
static_assert(FERRULE_MAX_WRAPPED_KEY_SIZE >= max_wrapped_key_size);

bool is_device_key_type(int type) { return type >= 0 && type <= FERRULE_DEVICE_KEY_ED25519; }

template <class Object>
ferrule_status_t hold_device_key(ferrule_key_t* memory, const ferrule_device_key_t* given,
                                 int type) {
  if (memory == nullptr) return ferrule_status_argument_invalid;
  Key& key = Held<Key>::make_in(*memory);
  Object& object = key.hold<Object>(key_code<Object>);
  if (given == nullptr) return to_c(key.status = Status::argument_invalid);
  const ferrule_device_key_t& handle = *given;
  if (handle.type == type || handle.type == FERRULE_DEVICE_KEY_UNSPECIFIED) {
    key.status =
        object.set(DeviceKey{engine_from_c(handle.owner), static_cast<DeviceKeyType>(handle.type),
                             handle.slot, from_c(handle.blob)});
  } else {
    key.status = Status::wrong_device_key_type;
  }
  return to_c(key.status);
}

}  // namespace

Result<const Key*> Key::usable_in(const ferrule_key_t* key) {
  const Key* const held = Held<Key>::in(key);
  if (held == nullptr) return Status::not_initialised;
  FERRULE_TRY(held->status);
  return held;
}

}  // namespace ferrule::c

using namespace ferrule;

#define FERRULE_DEFINE_KEY(name, Object, device_type)                                           \
  ferrule_status_t ferrule_key_read_##name(ferrule_key_t* key, const void* file, size_t size,   \
                                           ferrule_route_t route, ferrule_failure_t* failure) { \
    return c::read_key<Object>(key, c::bytes_at(file, size), route, failure);                   \
  }                                                                                             \
  ferrule_status_t ferrule_key_in_device_##name(ferrule_key_t* key,                             \
                                                const ferrule_device_key_t* handle) {           \
    return c::hold_device_key<Object>(key, handle, device_type);                                \
  }
FERRULE_DEFINE_KEY(p256, EcPrivateKey<P256>, FERRULE_DEVICE_KEY_ECDSA_P256)
FERRULE_DEFINE_KEY(p384, EcPrivateKey<P384>, FERRULE_DEVICE_KEY_ECDSA_P384)
FERRULE_DEFINE_KEY(p521, EcPrivateKey<P521>, FERRULE_DEVICE_KEY_ECDSA_P521)
FERRULE_DEFINE_KEY(ed25519, Ed25519PrivateKey, FERRULE_DEVICE_KEY_ED25519)

ferrule_status_t ferrule_key_read_rsa(ferrule_rsa_key_t* rsa, const void* file, size_t size,
                                      ferrule_route_t route, ferrule_failure_t* failure) {
  if (rsa == nullptr) return c::refuse(failure, Status::argument_invalid);
  return c::read_key<RsaPrivateKey>(&rsa->key, c::bytes_at(file, size), route, failure, *rsa);
}

void ferrule_key_destroy(ferrule_key_t* key) {
  c::Key* const held = c::Held<c::Key>::in(key);
  if (held == nullptr) return;
  held->code->clear(held->object);
  held->status = Status::key_not_set;
}

ferrule_status_t ferrule_key_check(const ferrule_key_t* key, ferrule_bytes_t chain) {
  const Result<const c::Key*> usable = c::Key::usable_in(key);
  if (!usable) return c::to_c(usable.status());
  return c::to_c(tls::Identity{pki::Bundle{c::from_c(chain)}, *usable.value()->signer}.check());
}

ferrule_status_t ferrule_device_key_generate(ferrule_engine_t device, int type,
                                             bool even_on_open_device, uint8_t* stored, size_t size,
                                             size_t* written) {
  return c::count_into(written, [&]() -> Result<std::size_t> {
    if (!c::is_device_key_type(type)) return Status::wrong_device_key_type;
    const Result<Bytes> made = generate_wrapped_key(
        c::engine_from_c(device), static_cast<DeviceKeyType>(type), c::buffer_at(stored, size),
        even_on_open_device ? Wrapping::even_on_open_device : Wrapping::unique_to_device);
    FERRULE_TRY(made.status());
    return made->size();
  });
}

ferrule_status_t ferrule_device_key_load(ferrule_device_key_t* handle, int type,
                                         ferrule_bytes_t stored) {
  if (handle == nullptr) return ferrule_status_argument_invalid;
  const Result<DeviceKey> loaded =
      c::is_device_key_type(type)
          ? load_wrapped_key(c::from_c(stored), static_cast<DeviceKeyType>(type))
          : Status::wrong_device_key_type;
  *handle = c::to_c(loaded.value());
  return c::to_c(loaded.status());
}
