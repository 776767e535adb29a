// A distinguished name from the text that a person types.
#pragma once

#include "base/writer.hpp"

namespace ferrule::pki {

// Writes a DER Name. The text is as RequestFields::subject says; any other is subject_malformed.
Status write_subject(Writer& writer, std::string_view text);

}  // namespace ferrule::pki
