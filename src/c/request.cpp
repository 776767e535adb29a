// What is written from a key: its public half, and certificate requests.
#include "ferrule/pki/request.hpp"

#include "c/key.hpp"
#include "c/random.hpp"
#include "pki/keys/writing.hpp"

namespace ferrule::c {
namespace {

constexpr std::size_t max_request_names = 8;
static_assert(FERRULE_MAX_PUBLIC_KEY_SIZE >= RsaPublicKey::max_bits / 8 + 48);

Result<std::size_t> write_public_half(const ferrule_key_t* memory, MutableBytes output) {
  const Result<const Key*> usable = Key::usable_in(memory);
  FERRULE_TRY(usable.status());
  const Key& key = *usable.value();
  constexpr pki::KeyFormat format{.der = true};
  if (key.code->public_half == nullptr) {
    return pki::write_public_key(static_cast<const RsaPrivateKey*>(key.object)->public_key(),
                                 output, format);
  }
  std::array<std::uint8_t, P521::public_key_size> room{};
  const Result<Bytes> half = key.code->public_half(key.object, room);
  FERRULE_TRY(half.status());
  return pki::write_key_info(key.signer->key_type(), half.value(), output, format);
}

Result<std::size_t> write_request(const ferrule_request_t& request, const ferrule_key_t* key,
                                  Random* random, MutableBytes output) {
  if (random == nullptr) return Status::not_initialised;
  if (request.subject == nullptr) return Status::argument_invalid;
  List<pki::PeerName, max_request_names> names;
  FERRULE_TRY(names.assign(request.names, [](const char* name) { return name; }));
  std::array<std::uint8_t, FERRULE_MAX_PUBLIC_KEY_SIZE> info{};
  const Result<std::size_t> info_size = write_public_half(key, info);
  FERRULE_TRY(info_size.status());

  pki::CertificateRequest writer{
      *Held<Key>::in(key)->signer,
      {request.subject, Bytes{info}.first(info_size.value()), names.items()},
      *random,
      from_c(request.workspace)};
  FERRULE_TRY(writer.wait());
  return request.as_der ? writer.write_der(output) : writer.write_pem(output);
}

}  // namespace
}  // namespace ferrule::c

using namespace ferrule;

ferrule_status_t ferrule_key_write_public(const ferrule_key_t* key, uint8_t* output, size_t size,
                                          size_t* written) {
  return c::count_into(written,
                       [&] { return c::write_public_half(key, c::buffer_at(output, size)); });
}

size_t ferrule_request_workspace_size(const ferrule_key_t* key) {
  const Result<const c::Key*> usable = c::Key::usable_in(key);
  return usable ? pki::CertificateRequest::workspace_for(*usable.value()->signer) : 0;
}

ferrule_status_t ferrule_request_write(const ferrule_request_t* request, const ferrule_key_t* key,
                                       ferrule_random_t* random, uint8_t* output, size_t size,
                                       size_t* written) {
  return c::count_into(written, [&] {
    return c::write_request(request != nullptr ? *request : ferrule_request_t{}, key,
                            c::random_in(random), c::buffer_at(output, size));
  });
}
