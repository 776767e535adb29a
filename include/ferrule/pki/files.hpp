// Certificates as files hold them: PEM (RFC 7468) or DER. key_files.hpp does the same for keys.
//
// PEM may have any line ends, line width or indentation, or none; a byte-order mark; a final NUL;
// and other text or other kinds of block around the ones wanted.
#pragma once

#include "ferrule/pki/bundle.hpp"
#include "ferrule/pki/failure.hpp"
#include "ferrule/pki/key_files.hpp"

namespace ferrule::pki {

// Every certificate in the file, in order. DER is left where it is, and `output` is not used. PEM
// is decoded into `output`, which may be the file's own memory, and for which three quarters of
// the file's size is always enough. On failure nothing is written; a file of another kind gets a
// status that names it.
Result<Bundle> read_certificates(Bytes file, MutableBytes output, Failure* failure = nullptr);

// The same for certificate revocation lists.
Result<Bundle> read_crls(Bytes file, MutableBytes output, Failure* failure = nullptr);

}  // namespace ferrule::pki
