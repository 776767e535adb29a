#include "ferrule/crypto/x25519.hpp"

#include "base/constant_time.hpp"

namespace ferrule {

Status X25519PrivateKey::set(Bytes secret, Route route) {
  return hold_if(secret.size() == x25519_size ? Status::ok : Status::wrong_key_size, secret, route);
}

Status X25519PrivateKey::generate(Random& random, Route route) {
  Secret<x25519_size> secret;
  return hold_if(random.fill(secret), secret, route);
}

Status X25519PrivateKey::generate(Random& random, WorkBudget& budget, Route route) {
  Secret<x25519_size> secret;
  return hold_if(random.fill(secret, budget), secret, route);
}

X25519PublicKeyDerivation::X25519PublicKeyDerivation(const X25519PrivateKey& key,
                                                     MutableBytes public_key)
    : output_{public_key}, job_{key.route(), key.job_key(), public_key_} {
  begin(detail::check_key_and_output(key.status(), output_, x25519_size));
}

X25519Agreement::X25519Agreement(const X25519PrivateKey& key, Bytes peer, MutableBytes secret)
    : output_{secret}, job_{key.route(), key.job_key(), peer, secret_} {
  const Status checks = detail::check_key_and_output(key.status(), output_, x25519_size);
  begin(checks == Status::ok && peer.size() != x25519_size ? Status::wrong_key_size : checks);
}

// RFC 7748, 6.1. The verdict depends on the peer's key alone, so it is public.
Status X25519Agreement::finish() {
  if (ct::is_zero(secret_).declassify()) return Status::point_of_small_order;
  return detail::deliver(secret_, output_);
}

Status x25519_public_key(const X25519PrivateKey& key, MutableBytes public_key) {
  return X25519PublicKeyDerivation{key, public_key}.wait();
}

Status x25519(const X25519PrivateKey& key, Bytes peer, MutableBytes secret) {
  return X25519Agreement{key, peer, secret}.wait();
}

}  // namespace ferrule
