// Builds records in the send buffer and holds them until the transport has taken them.
#pragma once

#include "tls/record/record.hpp"
#include "tls/record/record_cipher.hpp"

namespace ferrule::tls::detail {

// The buffer holds what has been sent, then sealed records, then at most one open record. Nothing
// in it moves: it starts again only when all has been sent.
class RecordWriter {
 public:
  explicit RecordWriter(MutableBytes buffer) : buffer_{buffer} {}

  Bytes outgoing() const { return buffer_.first(sealed_).subspan(sent_); }
  void sent(std::size_t count);

  // The content that one more record could hold, after flush().
  std::size_t room() const;

  // Adds as much as fits to the open record, or a new one, and returns the count. Flush before a
  // change of type or key.
  std::size_t append(ContentType type, Bytes content);
  Status flush();
  // Forgets the open record.
  void abandon();

  // The dummy record that keeps middleboxes content goes before the next one (RFC 8446, D.4).
  void queue_change_cipher_spec() { change_cipher_spec_due_ = true; }

  RecordCipher& cipher() { return cipher_; }

 private:
  MutableBytes open_content() const;
  std::size_t trailer_size() const { return cipher_.is_set() ? 1 + cipher_.tag_size() : 0; }
  void write_header(ContentType type, std::size_t size);

  MutableBytes buffer_;
  std::size_t sent_ = 0;
  std::size_t sealed_ = 0;
  std::size_t open_size_ = 0;
  ContentType open_type_{};
  bool change_cipher_spec_due_ = false;
  RecordCipher cipher_;
};

}  // namespace ferrule::tls::detail
