// Builds a stream's records in the send buffer and holds them until the transport has taken them.
#pragma once

#include "tls/record/record_cipher.hpp"

namespace ferrule::tls::detail {

// The buffer holds what has been sent, then sealed records, then at most one open record. Nothing
// in it moves: it starts again only when all has been sent.
class RecordWriter {
 public:
  explicit RecordWriter(MutableBytes buffer) : buffer_{buffer} {}

  Bytes outgoing() const { return buffer_.first(sealed_).subspan(sent_); }
  void sent(std::size_t count);

  // The content that the open record, or else a new one, could hold in all.
  std::size_t capacity(const WorkBudget& budget) const;
  std::size_t open_size() const { return open_size_; }

  // Adds to the open record, or a new one; the content fits. Flush before a change of type or key.
  void append(ContentType type, Bytes content);
  Status flush(WorkBudget& budget);
  // Forgets the open record.
  void abandon();

  // It goes in the clear, just before the next record.
  void queue_change_cipher_spec() { change_cipher_spec_due_ = true; }

  // Starts again from record zero.
  Status use(const TrafficKeys& keys, Version version, Route route);
  void forget_key() { cipher_.clear(); }
  bool is_key_worn() const { return cipher_.is_set() && is_worn(cipher_.aead(), number_); }

 private:
  std::size_t lead_size() const;
  std::size_t trailer_size() const;
  MutableBytes open_content() const;
  void write_header(ContentType type, std::size_t size);
  Status seal(MutableBytes record, WorkBudget& budget);

  MutableBytes buffer_;
  std::size_t sent_ = 0;
  std::size_t sealed_ = 0;
  std::size_t open_size_ = 0;
  std::uint64_t number_ = 0;
  ContentType open_type_{};
  bool is_12_ = false;
  bool change_cipher_spec_due_ = false;
  RecordCipher cipher_;
};

}  // namespace ferrule::tls::detail
