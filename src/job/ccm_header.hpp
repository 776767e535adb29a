// What CCM authenticates before a message's associated data.
#pragma once

#include "base/memory.hpp"
#include "ferrule/base/secret.hpp"
#include "ferrule/job/stream_jobs.hpp"

namespace ferrule::job {

// SP 800-38C, A.2.1 and A.2.2: the first block, then the length of the associated data.
class CcmHeader {
 public:
  CcmHeader(Bytes nonce, const MessageSizes& sizes) {
    const std::uint64_t length = sizes.associated_data;
    store_be64(&bytes_[8], sizes.text);
    bytes_[0] = static_cast<std::uint8_t>((length != 0 ? 0x40 : 0) | (sizes.tag - 2) << 2 |
                                          (14 - nonce.size()));
    copy_bytes(nonce, MutableBytes{bytes_}.subspan(1));
    if (length >> 32 != 0) {
      append(0xffff, 2);
      append(length, 8);
    } else if (length >= 0xff00) {
      append(0xfffe, 2);
      append(length, 4);
    } else if (length != 0) {
      append(length, 2);
    }
  }

  Bytes bytes() const { return Bytes{bytes_}.first(size_); }

 private:
  static constexpr std::size_t block_size = 16;

  void append(std::uint64_t value, std::size_t size) {
    for (std::size_t i = size; i-- > 0; value >>= 8) {
      bytes_[size_ + i] = static_cast<std::uint8_t>(value);
    }
    size_ += size;
  }

  Secret<block_size + 10> bytes_;  // TLS keeps its nonces secret.
  std::size_t size_ = block_size;
};

}  // namespace ferrule::job
