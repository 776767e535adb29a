# Sets `ferrule_version` from the header that users see.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../include/ferrule/base/version.h ferrule_version
  REGEX "^#define FERRULE_VERSION_")
list(TRANSFORM ferrule_version REPLACE "^.* " "")
list(JOIN ferrule_version . ferrule_version)
