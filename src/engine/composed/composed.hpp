// The engine that splits a job into smaller ones. They go to the board from the top, on the job's
// route, so each part finds the hardware that can take it.
#pragma once

#include "ferrule/job/cipher_jobs.hpp"
#include "ferrule/job/hash_jobs.hpp"
#include "ferrule/job/mode_jobs.hpp"
#include "ferrule/job/modular_jobs.hpp"
#include "ferrule/job/opening_jobs.hpp"

namespace ferrule::engine {

struct Composed {
  static constexpr EngineId id = EngineId::composed;
  static constexpr const char* name = "composed";

  // On ECB, CTR and GHASH.
  template <class Cipher>
  static job::Outcome run(job::Gcm<Cipher, job::Sealing>& job);
  template <class Cipher>
  static job::Outcome run(job::Gcm<Cipher, job::Opening>& job);
  template <class Cipher>
  static job::Outcome run(job::SealingStep<job::Gcm<Cipher, job::Sealing>>& job);
  template <class Cipher>
  static job::Outcome run(job::OpeningStep<job::Gcm<Cipher, job::Opening>>& job);

  // On CBC and CTR.
  template <class Cipher>
  static job::Outcome run(job::Ccm<Cipher, job::Sealing>& job);
  template <class Cipher>
  static job::Outcome run(job::Ccm<Cipher, job::Opening>& job);
  template <class Cipher>
  static job::Outcome run(job::SealingStep<job::Ccm<Cipher, job::Sealing>>& job);
  template <class Cipher>
  static job::Outcome run(job::OpeningStep<job::Ccm<Cipher, job::Opening>>& job);
  // On CBC.
  template <class Cipher>
  static job::Outcome run(job::CmacStep<Cipher>& job);
  // On ECB.
  template <class Cipher>
  static job::Outcome run(job::KeyWrap<Cipher, job::Direction::encrypt>& job);
  template <class Cipher>
  static job::Outcome run(job::KeyWrap<Cipher, job::Direction::decrypt>& job);

  // On the hash.
  static job::Outcome run(job::Hmac& job);
  static job::Outcome run(job::Pbkdf2& job);
  // On HMAC.
  static job::Outcome run(job::HkdfExpand& job);
  static job::Outcome run(job::Tls12Prf& job);

  // On exponentiations. The first two answer `pending` while a device works on one, and
  // the first when its budget is spent.
  static job::Outcome run(job::RsaPrivate& job);
  template <JobKind Family>
  static job::Outcome run(job::GroupPower<Family>& job);
  static job::Outcome run(job::RsaImportKey& job);
  static job::Outcome run(job::RsaGenerateKey& job);
  static job::Outcome run(job::TestPrime& job);
  static job::Outcome run(job::DsaSign& job);
  static job::Outcome run(job::DsaVerify& job);
  static job::Outcome run(job::DsaGenerateParameters& job);

  static void cancel(job::RsaPrivate& job);
  static void cancel(job::GroupPowerFields& job) { job.part.progress.cancel(); }
};

}  // namespace ferrule::engine
