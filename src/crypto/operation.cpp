#include "ferrule/crypto/operation.hpp"

#include "base/memory.hpp"
#include "ferrule/base/secret.hpp"

namespace ferrule::detail {

Status check_key_and_output(Status key, Bytes output, std::size_t size) {
  FERRULE_TRY(key);
  return output.size() < size ? Status::output_too_small : Status::ok;
}

Status deliver(MutableBytes result, MutableBytes output) {
  copy_bytes(result, output);
  wipe(result);
  return Status::ok;
}

}  // namespace ferrule::detail
