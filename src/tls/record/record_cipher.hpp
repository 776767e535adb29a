// The key, IV and record number of one direction (RFC 8446, 5.2 and 5.3).
#pragma once

#include "tls/record/aead.hpp"

namespace ferrule::tls::detail {

class RecordCipher {
 public:
  RecordCipher() = default;
  RecordCipher(const RecordCipher&) = delete;
  RecordCipher& operator=(const RecordCipher&) = delete;
  ~RecordCipher() { clear(); }

  // Starts again from record zero.
  Status set(const Aead& aead, Bytes key, FixedBytes<Aead::nonce_size> iv, Route route);
  void clear();

  bool is_set() const { return aead_ != nullptr; }
  std::size_t tag_size() const { return aead_->tag_size; }
  bool is_worn_out() const { return sequence_ >= aead_->records_per_key; }

  // `body` is the text and then the tag. A failure does not use up the record number.
  Status seal(Bytes header, MutableBytes body);
  Status open(Bytes header, MutableBytes body);

 private:
  using Nonce = Secret<Aead::nonce_size>;
  Status next_nonce(Nonce& nonce) const;

  std::uint64_t sequence_ = 0;
  const Aead* aead_ = nullptr;
  Nonce iv_;
  AeadKey key_;
};

}  // namespace ferrule::tls::detail
