// One direction's keys, and the sealing and opening of records under them.
#pragma once

#include "tls/record/aead.hpp"
#include "tls/record/record.hpp"

namespace ferrule::tls::detail {

struct TrafficKeys {
  const Aead* aead = nullptr;
  Secret<Aead::max_key_size> key;
  Secret<Aead::nonce_size> iv;          // In version 1.2, zeros stand for the explicit part.
  Secret<Aead::max_key_size> mask_key;  // DTLS 1.3 only.
};

// In every version the nonce is the IV, XORed with a 64-bit number.
class RecordCipher {
 public:
  RecordCipher() = default;
  RecordCipher(const RecordCipher&) = delete;
  RecordCipher& operator=(const RecordCipher&) = delete;
  ~RecordCipher() { clear(); }

  Status set(const TrafficKeys& keys, Route route);
  void clear();

  bool is_set() const { return aead_ != nullptr; }
  const Aead& aead() const { return *aead_; }

  // `body` is the text and then the tag.
  Status seal(std::uint64_t number, Bytes associated_data, MutableBytes body,
              WorkBudget& budget) const;

 protected:
  using Nonce = Secret<Aead::nonce_size>;
  AeadMessage message_of(Nonce& nonce, std::uint64_t number, Bytes associated_data,
                         MutableBytes body) const;
  const AeadKey& key() const { return key_; }

 private:
  const Aead* aead_ = nullptr;
  Nonce iv_;
  AeadKey key_;
};

class RecordOpener : public RecordCipher {
 public:
  // Status::pending if the budget ran out: then make the same call again.
  Status open(std::uint64_t number, Bytes associated_data, MutableBytes body, WorkBudget& budget);
  bool is_opening() const { return opening_.is_running(); }
  void clear();

 private:
  std::array<std::uint8_t, Aead::opening_workspace_size> workspace_{};
  Task opening_{workspace_};
};

// The most text that one record may have, if sealing it is to stay within the budget.
std::size_t affordable_size(const Aead& aead, const WorkBudget& budget);

// Whether a key has sealed so many records that it should be changed, or may not be used at all.
constexpr bool is_worn(const Aead& aead, std::uint64_t records) {
  return records >= aead.records_per_key;
}
constexpr bool is_exhausted(const Aead& aead, std::uint64_t records) {
  return records >= aead.records_per_key + aead.records_per_key / 4;
}

// RFC 5246, 6.2.3.3.
using AssociatedData12 = std::array<std::uint8_t, 13>;
AssociatedData12 associated_data_12(std::uint64_t number, ContentType type, std::uint16_t version,
                                    std::size_t text_size);

}  // namespace ferrule::tls::detail
