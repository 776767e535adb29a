#include "psa/random.hpp"

#include "c/random.hpp"
#include "ferrule/job/entropy_job.hpp"
#include "ferrule/port/port.hpp"
#include "psa/calls.hpp"
#include "psa/ferrule.h"

namespace ferrule::psa {
namespace {

constinit ferrule_entropy_t own_source{};
alignas(Random) constinit std::uint8_t shared_room[sizeof(Random)]{};
constinit Random* shared_random = nullptr;
constinit bool is_shared_taken = false;

// Not board_entropy, whose link error would stop firmware that has a source of its own.
Result<std::size_t> read_noise(void* /*context*/, MutableBytes output) {
  if (own_source.read != nullptr) {
    const Result<std::size_t> size = c::read_entropy(own_source, output);
    if (size) return size;
  } else if (job::read_board_noise(output) == Status::ok) {
    return output.size();
  }
  return Status::entropy_failed;
}

// A process may fork, so there each request reseeds.
Random* create_random(std::uint8_t* room) {
  const std::uint8_t bits =
      own_source.read == nullptr ? job::ReadEntropy::bits_per_byte : own_source.bits_per_byte;
  return new (room)
      Random{{&read_noise, nullptr, bits},
             hmac_drbg_sha256,
             FERRULE_PSA_ON_A_PC ? PredictionResistance::on : PredictionResistance::off};
}

bool take_shared_random() {
  const port::CriticalSection section;
  const bool was_free = !is_shared_taken;
  is_shared_taken = true;
  return was_free;
}

}  // namespace

Generator::Generator() {
  if (take_shared_random()) {
    if (shared_random == nullptr) shared_random = create_random(shared_room);
    random_ = shared_random;
  } else {
    random_ = create_random(own_);
  }
}

Generator::~Generator() {
  if (static_cast<void*>(random_) == own_) {
    random_->~Random();
  } else {
    const port::CriticalSection section;
    is_shared_taken = false;
  }
}

}  // namespace ferrule::psa

using namespace ferrule::psa;

psa_status_t psa_generate_random(uint8_t* output, size_t output_size) {
  if (output_size == 0) return PSA_SUCCESS;
  const Generator random;
  return to_psa((*random).fill({output, output_size}));
}

psa_status_t ferrule_psa_set_entropy(const ferrule_entropy_t* source) {
  FERRULE_PSA_TRY(require(
      source == nullptr ||
      (source->read != nullptr && source->bits_per_byte >= 1 && source->bits_per_byte <= 8)));
  own_source = source != nullptr ? *source : ferrule_entropy_t{};
  ferrule::wipe(shared_room, sizeof shared_room);
  shared_random = nullptr;
  return PSA_SUCCESS;
}
