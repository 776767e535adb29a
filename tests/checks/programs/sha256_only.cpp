// Firmware that uses SHA-256, in one call and as a stream. ALSO names a self-test to link as well.
#include "ferrule/crypto/hash.hpp"
#include "ferrule/selftest/selftest.hpp"

using namespace ferrule;

int main() {
  std::uint8_t digest[32]{};
  Hash stream{sha256};
  stream.update(digest);
  if (stream.finish(digest) != Status::ok) return 1;
#ifdef ALSO
  if (selftest::ALSO() != Status::ok) return 1;
#endif
  return hash(sha256, digest, digest) == Status::ok ? 0 : 1;
}
