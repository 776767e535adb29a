#include "tls/record/record_cipher.hpp"

#include "base/memory.hpp"

namespace ferrule::tls::detail {

Status RecordCipher::set(const Aead& aead, Bytes key, FixedBytes<Aead::nonce_size> iv,
                         Route route) {
  clear();
  FERRULE_TRY(aead.set_key(key_, key, route));
  copy_bytes(iv, iv_);
  aead_ = &aead;
  return Status::ok;
}

void RecordCipher::clear() {
  wipe(key_.storage);
  iv_.clear();
  aead_ = nullptr;
  sequence_ = 0;
}

Status RecordCipher::next_nonce(Nonce& nonce) const {
  if (sequence_ == UINT64_MAX) return Status::sequence_exhausted;
  store_be64(&nonce[nonce.size() - 8], sequence_);
  xor_bytes(nonce, iv_, nonce);
  return Status::ok;
}

Status RecordCipher::seal(Bytes header, MutableBytes body) {
  Nonce nonce;
  FERRULE_TRY(next_nonce(nonce));
  const MutableBytes text = body.first(body.size() - tag_size());
  FERRULE_TRY(aead_->seal(key_, nonce, header, text, body.last(tag_size())));
  ++sequence_;
  return Status::ok;
}

Status RecordCipher::open(Bytes header, MutableBytes body) {
  if (body.size() < tag_size()) return Status::record_damaged;
  Nonce nonce;
  FERRULE_TRY(next_nonce(nonce));
  const MutableBytes text = body.first(body.size() - tag_size());
  const Status status = aead_->open(key_, nonce, header, text, body.last(tag_size()));
  if (status == Status::ok) ++sequence_;
  return status == Status::tag_mismatch ? Status::record_damaged : status;
}

}  // namespace ferrule::tls::detail
