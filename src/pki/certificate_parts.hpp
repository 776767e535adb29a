// Reading parts of a certificate.
#pragma once

#include "base/reader.hpp"
#include "ferrule/pki/certificate.hpp"

namespace ferrule::pki {

// Reads Extensions (RFC 5280, 4.2) into the certificate's fields.
void read_extensions(Reader& reader, Certificate& certificate);

// The subject alone, for searching many certificates quickly. Empty if it cannot be reached.
Bytes subject_of(Bytes certificate);

}  // namespace ferrule::pki
