#include "ferrule/crypto/rsa_private_key.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "crypto/big_endian.hpp"
#include "crypto/rsa_encoding.hpp"

namespace ferrule {
namespace {

static_assert(RsaPrivateKey::max_bits / 8 == job::RsaKeyStorage::max_modulus_size);

Bytes copy_of(Bytes number, MutableBytes storage) {
  copy_bytes(number, storage);
  return storage.first(number.size());
}

}  // namespace

Status RsaPrivateKey::set_at_least(std::size_t least_bits, const RsaComponents& components,
                                   Route route) {
  const Bytes stored{reinterpret_cast<const std::uint8_t*>(&storage_), sizeof storage_};
  if (overlap(components.modulus, stored)) return drop(Status::buffers_overlap);
  clear();
  const legacy::RsaPublicKey half{components.modulus, components.public_exponent};
  if (half.status() != Status::ok) return drop(half.status());
  if (half.bits() < least_bits) return drop(Status::rsa_key_too_short);

  job::RsaImportKey job{route, components, storage_, key_};
  const Status status = job::complete(job);
  return settle(status == Status::ok && !job.valid ? Status::private_key_invalid : status, route);
}

Status RsaPrivateKey::set(const DeviceKey& device, const RsaPublicKey& public_key) {
  if (!is_device(device.owner)) return drop(Status::unknown_engine);
  if (public_key.status() != Status::ok) return drop(public_key.status());
  // `public_key` may be this key's own, so it is copied before the rest is wiped.
  key_ = {{copy_of(public_key.modulus(), storage_.modulus),
           copy_of(public_key.exponent(), storage_.public_exponent)},
          device};
  wipe(storage_.private_exponent);
  for (auto* number : {&storage_.prime1, &storage_.prime2, &storage_.exponent1, &storage_.exponent2,
                       &storage_.coefficient}) {
    wipe(*number);
  }
  return settle(Status::ok, public_key.route());
}

Status RsaPrivateKey::generate_at_least(std::size_t least_bits, std::size_t bits, Random& random,
                                        Route route) {
  if (bits < least_bits) return drop(Status::rsa_key_too_short);
  if (bits > max_bits) return drop(Status::rsa_key_too_long);
  if (bits % 16 != 0) return drop(Status::wrong_key_size);
  clear();
  job::RsaGenerateKey job{route, bits / 8, detail::bytes_from(random), storage_, key_};
  const Status status = job::complete(job);
  return settle(status == Status::ok ? job.randomness : status, route);
}

Result<RsaComponents> RsaPrivateKey::components() const {
  FERRULE_TRY(status_);
  if (is_in_device()) return Status::key_not_exportable;
  return RsaComponents{key_};
}

Status RsaPrivateKey::settle(Status outcome, Route route) {
  if (outcome == Status::ok) outcome = public_key_.set(key_.modulus, key_.public_exponent, route);
  return outcome == Status::ok ? status_ = outcome : drop(outcome);
}

Status RsaPrivateKey::drop(Status reason) {
  wipe(&storage_, sizeof storage_);
  key_ = {};
  public_key_ = {};
  return status_ = reason;
}

namespace detail {

RsaPrivateOperation::RsaPrivateOperation(const RsaPrivateKey& key, Random& random,
                                         MutableBytes output)
    : random_{random},
      output_{output},
      job_{key.is_in_device() ? Route{} : key.route(), key.job_key(),
           input_.first(key.signature_size()), result_.first(key.signature_size()), workspace_},
      check_{key.route(),
             key.job_key().modulus,
             key.job_key().public_exponent,
             job_.output,
             workspace_.first(key.signature_size()),
             &job_.room} {}

void RsaPrivateOperation::begin(Status checks, Encoding encoding) {
  if (checks == Status::ok && job::owner_of(job_) == EngineId::none) {
    // A leading zero keeps it below the modulus.
    undrawn_blinding_ = workspace_.first(job_.input.size()).subspan(1);
  }
  encoding_ = encoding;
  status_ = checks == Status::ok ? Status::pending : checks;
}

Status RsaPrivateOperation::draw(MutableBytes& undrawn, WorkBudget& budget) {
  while (!undrawn.empty()) {
    const std::size_t size = std::min(undrawn.size(), Random::step_size);
    FERRULE_TRY(random_.fill(undrawn.first(size), budget));
    undrawn = undrawn.subspan(size);
  }
  return Status::ok;
}

Status RsaPrivateOperation::advance(Pace pace) {
  if (status_ != Status::pending) return status_;
  status_ = run_jobs(pace);
  if (status_ == Status::pending) return status_;
  workspace_.clear();
  if (status_ != Status::ok) {
    result_.clear();
  } else if (!output_.empty()) {
    (void)deliver(result(), output_);
  }
  return status_;
}

// Both verdicts are public: only a fault makes either fail.
Status RsaPrivateOperation::run_jobs(Pace pace) {
  if (encoding_ != nullptr) FERRULE_TRY(encoding_(*this, pace));
  encoding_ = nullptr;
  FERRULE_TRY(draw(undrawn_blinding_, pace.budget));
  if (!computed_) {
    FERRULE_TRY(pace.run(job_));
    if (!is_less(result(), check_.modulus).declassify()) return Status::result_check_failed;
    computed_ = true;
  }
  FERRULE_TRY(pace.run(check_));
  return equal_in_constant_time(check_.result, job_.input) ? Status::ok
                                                           : Status::result_check_failed;
}

RawRsaOperation::RawRsaOperation(const RsaPrivateKey& key, Bytes number, Random& random)
    : RsaPrivateOperation{key, random, {}} {
  const auto take = [&] {
    FERRULE_TRY(key.status());
    if (number.size() != key.signature_size()) return Status::wrong_input_size;
    // Both are public.
    if (!is_less(number, key.job_key().modulus).declassify()) return Status::decryption_failed;
    copy_bytes(number, input());
    return Status::ok;
  };
  begin(take());
}

}  // namespace detail
}  // namespace ferrule
