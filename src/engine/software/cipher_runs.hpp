// The software engine's cipher jobs.
#pragma once

#include "ferrule/job/cipher_jobs.hpp"

namespace ferrule::engine {

struct CipherRuns {
  static job::Outcome run(job::ExpandKey<Aes>& job);
  static job::Outcome run(job::Ecb<Aes, job::Direction::encrypt>& job);
  static job::Outcome run(job::Ecb<Aes, job::Direction::decrypt>& job);
  static job::Outcome run(job::Cbc<Aes, job::Direction::encrypt>& job);
  static job::Outcome run(job::Cbc<Aes, job::Direction::decrypt>& job);
  static job::Outcome run(job::Ctr<Aes>& job);
  static job::Outcome run(job::Ghash& job);
  static job::Outcome run(job::ChaCha20Poly1305<job::Sealing>& job);
  static job::Outcome run(job::ChaCha20Poly1305<job::Opening>& job);
};

}  // namespace ferrule::engine
