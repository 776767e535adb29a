// Filling a key of any type, whose attributes are set, with valid material.
#pragma once

#include "psa/key.hpp"

namespace ferrule::psa {

// From the exported form. It sets the size if the attributes left that open.
psa_status_t import_material(Key& key, Bytes data);

// Whether keys of this type and size can be drawn or generated. It says nothing of RSA.
psa_status_t check_drawable(psa_key_type_t type, std::size_t bits);

struct ByteSource {
  psa_status_t (*read)(void* context, MutableBytes output);
  void* context;
};

// From uniform bytes, as psa_key_derivation_output_key() is specified to. Not for RSA.
psa_status_t draw_material(Key& key, ByteSource source);

}  // namespace ferrule::psa
