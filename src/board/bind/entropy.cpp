#include "ferrule/crypto/entropy.hpp"

#include "board/bind/bind.hpp"
#include "ferrule/c/random.h"
#include "ferrule/job/entropy_job.hpp"

// Defined nowhere. The linker takes this file only for firmware that uses board_entropy, and then
// its error spells out what is missing.
extern "C" void ferrule_this_board_has_no_entropy_source_so_pass_your_own_to_random();

namespace ferrule {
namespace {

Result<std::size_t> read_board_entropy(void* /*context*/, MutableBytes output) {
  if constexpr (!job::BoardDispatcher::handles<job::ReadEntropy>) {
    ferrule_this_board_has_no_entropy_source_so_pass_your_own_to_random();
  }
  job::ReadEntropy read{Route::any(), output};
  const Status status = job::complete(read);
  if (status == Status::no_engine) return Status::entropy_unavailable;
  if (status == Status::engine_fault) return Status::entropy_failed;
  FERRULE_TRY(status);
  return output.size();
}

ferrule_status_t read_board_entropy_for_c(void* context, std::uint8_t* output, std::size_t size,
                                          std::size_t* written) {
  const Result<std::size_t> count = read_board_entropy(context, {output, size});
  *written = count.value();
  return static_cast<ferrule_status_t>(count.status());
}

}  // namespace

constinit const EntropySource board_entropy{&read_board_entropy, nullptr,
                                            job::ReadEntropy::bits_per_byte};

}  // namespace ferrule

constinit const ferrule_entropy_t ferrule_board_entropy{&ferrule::read_board_entropy_for_c, nullptr,
                                                        ferrule::job::ReadEntropy::bits_per_byte};
