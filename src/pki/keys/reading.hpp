// Finds a key in a file and takes off the wrapping that all types share.
#pragma once

#include <optional>

#include "base/memory.hpp"
#include "ferrule/base/secret.hpp"
#include "ferrule/pki/key_files.hpp"
#include "pki/failure_text.hpp"
#include "pki/key_algorithms.hpp"

namespace ferrule::pki {

// Points into the buffer that it was decoded in.
struct StoredKey {
  bool is_traditional() const { return algorithm.oid.empty(); }

  AlgorithmIdentifier algorithm{};
  // The content of PKCS #8's privateKey or of subjectPublicKey, or all of a traditional key.
  Bytes key{};
  std::optional<Bytes> public_key{};  // PKCS #8 may have it.
};

// Where the key's DER is put, and what to say if it does not fit.
struct KeyRoom {
  MutableBytes bytes;
  Status if_too_small = Status::input_too_long;
};

// What a buffer needs beyond the key's numbers: headers, the algorithm, and usual attributes.
inline constexpr std::size_t key_wrapping_size = 256;

// A failure has been reported. They may leave a secret in the room, whatever the result.
Result<StoredKey> open_private_key(Bytes file, KeyType type, KeyRoom room, Failure* failure);
Result<StoredKey> open_public_key(Bytes file, KeyType type, KeyRoom room, Failure* failure);

// Reports what `set` makes of the stored key, and leaves `key` empty after any failure.
template <class Key, class Set>
Status import_key(const Result<StoredKey>& stored, Key& key, Failure* failure, Set set) {
  const Status status = stored ? report({set(stored.value())}, failure) : stored.status();
  if (status == Status::ok) return status;
  if constexpr (requires { key.clear(); }) {
    key.clear();
  } else {
    key = {};
  }
  return status;
}

// The same for a key that views `storage`. After a failure nothing of the file is left there.
template <class Key, class Set>
Status import_viewing_key(decltype(open_public_key)& open, Bytes file, KeyType type, Key& key,
                          MutableBytes storage, Failure* failure, Set set) {
  const Status status =
      import_key(open(file, type, {storage, Status::output_too_small}, failure), key, failure, set);
  if (status != Status::ok && !overlap(file, storage)) wipe(storage);
  return status;
}

inline Status private_syntax(const Reader& reader) {
  return reader.finish() == Status::ok ? Status::ok : Status::private_key_malformed;
}
inline Status public_syntax(const Reader& reader) {
  return reader.finish() == Status::ok ? Status::ok : Status::public_key_malformed;
}

// Ok if the file has no public half, or has this one.
Status check_public_half(const StoredKey& stored, Bytes derived);

}  // namespace ferrule::pki
