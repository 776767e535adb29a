// Takes keys through their files and back.
#pragma once

#include "ferrule/pki/key_files.hpp"
#include "guest.hpp"

namespace ferrule::test::guest {

// The guest's own buffers, which last as long as its keys.
class KeyFiles {
 public:
  // `storage` is for the keys that view their numbers.
  template <class Key, class... Storage>
  Status pass_private(const Key& key, Key& copy, pki::KeyFormat format = {}, Storage... storage) {
    FERRULE_WATCH("write-private-%", sized(size_, pki::write_private_key(key, file_, format)));
    return watched("read-private-%", [&] {
      return pki::read_private_key(file_.first(size_), copy, storage..., &failure_);
    });
  }

  template <class Key, class... Storage>
  Status pass_public(const Key& key, Key& copy, pki::KeyFormat format = {}, Storage... storage) {
    FERRULE_WATCH("write-public-%", sized(size_, pki::write_public_key(key, file_, format)));
    return watched("read-public-%", [&] {
      return pki::read_public_key(file_.first(size_), copy, storage..., &failure_);
    });
  }

  MutableBytes storage() { return storage_; }

 private:
  Secret<pki::max_key_file_size(pki::KeyType::ml_dsa_87)> file_;
  // Not wiped, since the library promises to leave no secret here.
  std::array<std::uint8_t, 4096> storage_{};
  std::size_t size_ = 0;
  pki::Failure failure_;
};

}  // namespace ferrule::test::guest
