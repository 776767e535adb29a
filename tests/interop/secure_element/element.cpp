#include "interop/secure_element/element.hpp"

#include <sys/random.h>

#include "ferrule/crypto/ec_key.hpp"
#include "job/public_key/late_board.hpp"

namespace ferrule {
namespace {

using engine::Software;
using job::Outcome;
using Scalar = Secret<P256::private_key_size>;

Scalar held_scalar;
unsigned signature_count = 0;

Result<std::size_t> read_noise(void* /*context*/, MutableBytes output) {
  const ssize_t count = getrandom(output.data(), output.size(), 0);
  return static_cast<std::size_t>(count > 0 ? count : 0);
}

Status pick(Scalar& scalar) {
  Random random{test::element_entropy};
  return detail::pick_scalar(P256::parameters, random, scalar);
}

}  // namespace

const EntropySource test::element_entropy{&read_noise, nullptr, 8};

Result<DeviceKey> test::generate_in_element() {
  FERRULE_TRY(pick(held_scalar));
  return DeviceKey{LateDevice::id};
}

unsigned test::signatures_by_element() { return signature_count; }

Outcome LateDevice::run(job::DerivePoint<P256>& job) {
  if (job.key.device.owner != id) return Outcome::declined;
  if (job.progress.step++ < delay) return Outcome::pending;
  const job::Key key{.secret = held_scalar};
  job::DerivePoint<P256> inner{{job.route, job.curve, key, job.point}};
  return Software::run(inner);
}

Outcome LateDevice::run(job::EcdsaSign<P256>& job) {
  if (job.key.device.owner != id) return Outcome::declined;
  if (job.progress.step++ < delay) return Outcome::pending;
  Scalar nonce;
  if (pick(nonce) != Status::ok) return Outcome::fault;
  ++signature_count;
  const job::Key key{.secret = held_scalar};
  job::EcdsaSign<P256> inner{{job.route, job.curve, key, job.digest, nonce, job.signature}};
  return Software::run(inner);
}

Outcome LateDevice::run(job::CheckPoint<P256>& /*job*/) { return Outcome::declined; }
Outcome LateDevice::run(job::Ecdh<P256>& /*job*/) { return Outcome::declined; }
Outcome LateDevice::run(job::EcdsaVerify<P256>& /*job*/) { return Outcome::declined; }
Outcome LateDevice::run(job::X25519& /*job*/) { return Outcome::declined; }
Outcome LateDevice::run(job::ModExp& /*job*/) { return Outcome::declined; }
Outcome LateDevice::run(job::SecretModExp& /*job*/) { return Outcome::declined; }
Outcome LateDevice::run(job::RsaPrivate& /*job*/) { return Outcome::declined; }

}  // namespace ferrule
