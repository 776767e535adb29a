#include "ferrule/base/status.hpp"

namespace ferrule {

const char* name(Status status) {
  switch (status) {
#define FERRULE_STATUS(name, number, message) \
  case Status::name:                          \
    return #name;
#include "ferrule/base/status/all.def"
#undef FERRULE_STATUS
  }
  return "unknown";
}

const char* message(Status status) {
  switch (status) {
#define FERRULE_STATUS(name, number, message) \
  case Status::name:                          \
    return message;
#include "ferrule/base/status/all.def"
#undef FERRULE_STATUS
  }
  return "not a status of this version of Ferrule";
}

}  // namespace ferrule
