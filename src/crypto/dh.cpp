#include "ferrule/crypto/dh.hpp"

#include "crypto/group_order.hpp"

namespace ferrule {
namespace {

Status check_keys(const DhPrivateKey& key, const DhPublicKey& peer) {
  FERRULE_TRY(key.status());
  FERRULE_TRY(peer.status());
  return key.parameters().is_same_group(peer.parameters()) ? Status::ok
                                                           : Status::parameters_invalid;
}

}  // namespace

DhAgreement::DhAgreement(const DhPrivateKey& key, const DhPublicKey& peer, MutableBytes secret)
    : output_{secret},
      job_{{key.route(), key.parameters().numbers(), key.job_key(), peer.bytes(),
            secret_.first(key.parameters().size())}} {
  begin(detail::check_key_and_output(check_keys(key, peer), output_, job_.result.size()));
}

// SP 800-56A, 5.7.1.1, step 2.
Status DhAgreement::finish() {
  if (!detail::is_inside_field(job_.result, job_.group.p)) return Status::point_of_small_order;
  return detail::deliver(job_.result, output_);
}

Status dh(const DhPrivateKey& key, const DhPublicKey& peer, MutableBytes secret) {
  return DhAgreement{key, peer, secret}.wait();
}

}  // namespace ferrule
