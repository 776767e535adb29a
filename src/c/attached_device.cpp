#include "c/attached_device.hpp"

#include <atomic>

#include "c/bridge.hpp"

namespace ferrule::c {
namespace {

using job::Outcome;

// It changes only under the engine's lock, so never during a job.
constinit std::atomic<const ferrule_device_t*> attached{};

template <class Call>
const ferrule_device_t* attached_for(const Call& call) {
  const ferrule_device_t* const device = attached.load(std::memory_order_acquire);
  if (device == nullptr || call.callback == nullptr || device->*call.callback == nullptr) {
    return nullptr;
  }
  const bool is_clear = call.key != nullptr && call.key->device.owner == EngineId::none;
  return !is_clear || device->takes_clear_keys ? device : nullptr;
}

ferrule_job_key_t job_key_to_c(const job::Key* key) {
  if (key == nullptr) return {};
  return {to_c(key->device), to_c(key->secret)};
}

Outcome outcome_of(ferrule_status_t answer) {
  const Status status = status_from_c(answer, Status::engine_fault);
  if (status == Status::ok) return Outcome::done;
  if (status == Status{FERRULE_DECLINED}) return Outcome::declined;
  if (status == Status::engine_timeout) return Outcome::timeout;
  const bool is_named = status >= Status::device_command_refused && status < Status::engine_overdue;
  return is_named ? job::failure(status) : Outcome::fault;
}

}  // namespace

const ferrule_device_t* AttachedDevice::table_for(const CurveCall& call) {
  return attached_for(call);
}

const ferrule_device_t* AttachedDevice::table_for(const CipherCall& call) {
  return attached_for(call);
}

Outcome AttachedDevice::forward(const CurveCall& call, std::uint32_t& step) {
  const ferrule_device_t* const device = table_for(call);
  if (device == nullptr) return Outcome::declined;
  ferrule_curve_job_t job{.curve = call.curve,
                          .size = static_cast<std::size_t>(call.curve + 7) / 8,
                          .key = job_key_to_c(call.key),
                          .point = call.point.data(),
                          .digest = call.digest.data(),
                          .nonce = call.nonce.data(),
                          .signature = call.signature.data(),
                          .output = call.output.data(),
                          .step = step};
  const ferrule_status_t answer = (device->*call.callback)(device->context, &job);
  step = job.step;
  if (answer == ferrule_status_pending && device->cancel != nullptr) return Outcome::pending;
  if (call.valid != nullptr) {
    *call.valid = answer == FERRULE_OK;
    if (answer == ferrule_status_signature_mismatch) return Outcome::done;
  }
  return outcome_of(answer);
}

Outcome AttachedDevice::forward(const CipherCall& call) {
  const ferrule_device_t* const device = table_for(call);
  if (device == nullptr) return Outcome::declined;
  const ferrule_cipher_job_t job{.key = job_key_to_c(call.key),
                                 .counter = call.counter.data(),
                                 .input = to_c(call.input),
                                 .output = call.output.data()};
  return outcome_of((device->*call.callback)(device->context, &job));
}

void AttachedDevice::cancel_pending() {
  const ferrule_device_t* const device = attached.load(std::memory_order_acquire);
  device->cancel(device->context);
}

}  // namespace ferrule::c

using namespace ferrule;

ferrule_status_t ferrule_device_attach(const ferrule_device_t* device) {
  if (ferrule_engine_name(FERRULE_ATTACHED_DEVICE) != c::AttachedDevice::name) {
    return ferrule_status_unknown_engine;
  }
  if (!port::try_lock(c::AttachedDevice::id)) return ferrule_status_engine_busy;
  c::attached.store(device, std::memory_order_release);
  port::unlock(c::AttachedDevice::id);
  return FERRULE_OK;
}
