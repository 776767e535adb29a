// A board whose one device does the software engine's work, and then spoils it on demand.
#pragma once

#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "job/dispatcher.hpp"

namespace ferrule {

struct FaultyDevice {
  static constexpr EngineId id = EngineId::user_1;
  static constexpr const char* name = "faulty";

  enum class Fault : std::uint8_t { none, flips_a_bit, accepts_all, refuses_all, stalls };
  static inline Fault fault = Fault::none;

  template <class Job>
  requires job::Runs<engine::Software, Job>
  static job::Outcome run(Job& job) {
    if (fault == Fault::stalls && Job::kind != JobKind::key_schedule) return job::Outcome::timeout;
    const job::Outcome outcome = engine::Software::run(job);
    if constexpr (requires { job.message.output; }) {
      spoil(job.message);
    } else {
      spoil(job);
    }
    return outcome;
  }

 private:
  template <class Work>
  static void spoil(Work& work) {
    if constexpr (requires { work.valid; }) {
      judge(work.valid);
    } else if constexpr (requires { work.authentic; }) {
      judge(work.authentic);
    } else if constexpr (requires { work.output; }) {
      flip(work.output);
    } else if constexpr (requires { work.signature; }) {
      flip(work.signature);
    } else if constexpr (requires { work.digest; }) {
      flip(work.digest);
    } else if constexpr (std::is_same_v<Work, job::MlKemDecapsulate>) {
      flip(work.secret);
    } else if constexpr (requires { work.peer; }) {
      flip(work.secret);
    } else if constexpr (requires { work.result; }) {
      flip(work.result);
    }
  }

  static void flip(MutableBytes output) {
    if (fault == Fault::flips_a_bit && !output.empty()) output.back() ^= 1;
  }
  static void judge(bool& verdict) {
    if (fault == Fault::accepts_all) verdict = true;
    if (fault == Fault::refuses_all) verdict = false;
  }
};

using Board = job::Engines<FaultyDevice, engine::Composed, engine::Software>;

}  // namespace ferrule
