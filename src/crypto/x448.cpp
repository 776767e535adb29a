#include "ferrule/crypto/x448.hpp"

#include "base/constant_time.hpp"

namespace ferrule {

Status X448PrivateKey::set(Bytes secret, Route route) {
  return hold_if(secret.size() == x448_size ? Status::ok : Status::wrong_key_size, secret, route);
}

Status X448PrivateKey::generate(Random& random, Route route) {
  Secret<x448_size> secret;
  return hold_if(random.fill(secret), secret, route);
}

X448PublicKeyDerivation::X448PublicKeyDerivation(const X448PrivateKey& key, MutableBytes public_key)
    : output_{public_key}, job_{key.route(), key.job_key(), public_key_} {
  begin(detail::check_key_and_output(key.status(), output_, x448_size));
}

X448Agreement::X448Agreement(const X448PrivateKey& key, Bytes peer, MutableBytes secret)
    : output_{secret}, job_{key.route(), key.job_key(), peer, secret_} {
  const Status checks = detail::check_key_and_output(key.status(), output_, x448_size);
  begin(checks == Status::ok && peer.size() != x448_size ? Status::wrong_key_size : checks);
}

// RFC 7748, 6.2. The verdict depends on the peer's key alone, so it is public.
Status X448Agreement::finish() {
  if (ct::is_zero(secret_).declassify()) return Status::point_of_small_order;
  return detail::deliver(secret_, output_);
}

Status x448_public_key(const X448PrivateKey& key, MutableBytes public_key) {
  return X448PublicKeyDerivation{key, public_key}.wait();
}

Status x448(const X448PrivateKey& key, Bytes peer, MutableBytes secret) {
  return X448Agreement{key, peer, secret}.wait();
}

}  // namespace ferrule
