#include "c/bridge.hpp"

using namespace ferrule;

namespace {

Status known_or_not(ferrule_status_t status) {
  return c::status_from_c(status, static_cast<Status>(UINT16_MAX));
}

}  // namespace

const char* ferrule_status_name(ferrule_status_t status) { return name(known_or_not(status)); }

const char* ferrule_status_message(ferrule_status_t status) {
  return message(known_or_not(status));
}

void ferrule_wipe(void* memory, size_t size) {
  if (memory != nullptr) wipe(memory, size);
}
