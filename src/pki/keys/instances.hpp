// Explicit instantiations of the templates of key_files.hpp. The linker drops those not called.
#pragma once

#define FERRULE_KEY_WRITERS(Private, Public)                                               \
  template Result<std::size_t> write_private_key(const Private&, MutableBytes, KeyFormat); \
  template Result<std::size_t> write_public_key(const Public&, MutableBytes, KeyFormat)

// For keys that need no storage.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define FERRULE_KEY_FILES(Private, Public)                            \
  template Status read_private_key(Bytes, Private&, Failure*, Route); \
  template Status read_public_key(Bytes, Public&, Failure*, Route);   \
  FERRULE_KEY_WRITERS(Private, Public)
// NOLINTEND(bugprone-macro-parentheses)
