// Puts on the wrapping that all types of key share.
#pragma once

#include "ferrule/pki/key_files.hpp"
#include "pki/key_algorithms.hpp"
#include "pki/pem_writer.hpp"

namespace ferrule::pki {

// Writes the AlgorithmIdentifier of a type that has only one.
struct AlgorithmOf {
  void operator()(Writer& writer) const { write_algorithm(writer, type); }
  KeyType type;
};

// `key` is as StoredKey has it. These two refuse the traditional format.
Result<std::size_t> write_pkcs8(DerSource algorithm, DerSource key, MutableBytes output,
                                KeyFormat format);
Result<std::size_t> write_key_info(DerSource algorithm, DerSource key, MutableBytes output,
                                   KeyFormat format);
// For a public key that is a plain string of bytes.
Result<std::size_t> write_key_info(KeyType type, Bytes key, MutableBytes output, KeyFormat format);

Result<std::size_t> write_key_item(std::string_view label, DerSource content, MutableBytes output,
                                   KeyFormat format);

void write_version(Writer& writer, std::uint8_t version);

}  // namespace ferrule::pki
