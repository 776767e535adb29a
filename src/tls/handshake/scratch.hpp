// The part of the caller's scratch buffer that a handshake hands out.
#pragma once

#include "base/memory.hpp"
#include "tls/record/findings.hpp"

namespace ferrule::tls::detail {

// Memory is taken from the front, like a stack. A message that arrives in pieces is put together at
// the back.
class Scratch {
 public:
  // `total_size` is that of the caller's whole buffer, for errors.
  Scratch(MutableBytes memory, std::size_t total_size, Findings& findings)
      : memory_{memory}, total_size_{total_size}, findings_{findings} {}

  MutableBytes unused() const { return memory_.first(memory_.size() - back_).subspan(front_); }

  Result<MutableBytes> take(std::size_t size) {
    if (size > unused().size()) return short_by(size - unused().size());
    front_ += size;
    return memory_.subspan(front_ - size, size);
  }
  // Frees all from the start of `taken` on.
  void give_back(Bytes taken) { front_ = static_cast<std::size_t>(taken.data() - memory_.data()); }
  void give_back_all() { front_ = 0; }

  // Protects a message until the next is awaited, if it was put together here.
  void keep(Bytes message) { back_ = overlap(message, memory_) ? message.size() : 0; }

  Status short_by(std::size_t missing) const {
    return findings_.mismatch(Status::scratch_too_small, total_size_ + missing, total_size_);
  }

 private:
  MutableBytes memory_;
  std::size_t total_size_;
  std::size_t front_ = 0;
  std::size_t back_ = 0;
  Findings& findings_;
};

}  // namespace ferrule::tls::detail
