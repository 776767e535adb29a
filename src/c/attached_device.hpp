// The engine that forwards jobs to the table of ferrule/c/device.h.
#pragma once

#include "ferrule/c/device.h"
#include "ferrule/job/cipher_jobs.hpp"
#include "ferrule/job/public_key_jobs.hpp"
#include "job/dispatcher.hpp"

namespace ferrule::c {

template <class Curve>
inline constexpr int curve_number = std::is_same_v<Curve, P256>   ? FERRULE_CURVE_P256
                                    : std::is_same_v<Curve, P384> ? FERRULE_CURVE_P384
                                    : std::is_same_v<Curve, P521> ? FERRULE_CURVE_P521
                                                                  : 0;
template <class Curve>
concept NistCurve = (curve_number<Curve> != 0);

// For each job: its callback, and its arguments but for the key.
struct CurveCall {
  decltype(ferrule_device_t::ecdh) ferrule_device_t::*callback;
  int curve;
  const job::Key* key = nullptr;
  Bytes point{}, digest{}, nonce{}, signature{};
  MutableBytes output{};
  bool* valid = nullptr;
};

struct CipherCall {
  decltype(ferrule_device_t::aes_ctr) ferrule_device_t::*callback;
  const job::Key* key;
  Bytes input;
  MutableBytes output;
  Bytes counter{};
};

template <NistCurve Curve>
CurveCall call_for(const job::DerivePoint<Curve>& job) {
  return {
      &ferrule_device_t::public_point, curve_number<Curve>, &job.key, {}, {}, {}, {}, job.point};
}

template <NistCurve Curve>
CurveCall call_for(const job::EcdsaSign<Curve>& job) {
  // The device may pick its own nonce.
  const auto callback = job.deterministic ? nullptr : &ferrule_device_t::ecdsa_sign;
  return {callback, curve_number<Curve>, &job.key, {}, job.digest, job.nonce, {}, job.signature};
}

template <NistCurve Curve>
CurveCall call_for(const job::EcdsaVerify<Curve>& job) {
  return {.callback = &ferrule_device_t::ecdsa_verify,
          .curve = curve_number<Curve>,
          .point = job.point,
          .digest = job.digest,
          .signature = job.signature};
}

template <NistCurve Curve>
CurveCall call_for(const job::Ecdh<Curve>& job) {
  return {&ferrule_device_t::ecdh, curve_number<Curve>, &job.key, job.peer, {}, {}, {}, job.secret};
}

template <job::Direction Way>
CipherCall call_for(const job::Ecb<Aes, Way>& job) {
  return {Way == job::Direction::encrypt ? &ferrule_device_t::aes_ecb_encrypt
                                         : &ferrule_device_t::aes_ecb_decrypt,
          &job.key, job.input, job.output};
}

inline CipherCall call_for(const job::Ctr<Aes>& job) {
  return {&ferrule_device_t::aes_ctr, &job.key, job.input, job.output, job.counter};
}

template <class Job>
concept HasCallback = requires(const Job& job) {
  c::call_for(job);
};

class AttachedDevice {
 public:
  static constexpr EngineId id = EngineId{FERRULE_ATTACHED_DEVICE};
  static constexpr char name[] = "attached-device";  // Its address tells this engine from others.
  static constexpr bool needs_lock = true;

  template <HasCallback Job>
  static bool supports(const Job& job) {
    return table_for(call_for(job)) != nullptr;
  }

  template <HasCallback Job>
  static job::Outcome run(Job& job) {
    auto call = call_for(job);
    if constexpr (requires { job.valid; }) call.valid = &job.valid;
    if constexpr (requires { job.progress; }) {
      return forward(call, job.progress.step);
    } else {
      return forward(call);
    }
  }

  template <HasCallback Job>
  static void cancel(Job& /*job*/) {
    cancel_pending();
  }

 private:
  // Null unless a device is attached that takes the call.
  static const ferrule_device_t* table_for(const CurveCall& call);
  static const ferrule_device_t* table_for(const CipherCall& call);
  static job::Outcome forward(const CurveCall& call, std::uint32_t& step);
  static job::Outcome forward(const CipherCall& call);
  static void cancel_pending();
};

}  // namespace ferrule::c
