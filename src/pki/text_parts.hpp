// What format.hpp offers, for building longer texts.
#pragma once

#include "base/text.hpp"
#include "ferrule/pki/certificate.hpp"
#include "pki/names.hpp"

namespace ferrule::pki {

void add_oid(Text& text, Bytes identifier);
void add_attribute(Text& text, const Attribute& attribute);
void add_name(Text& text, Bytes name);
void add_general_name(Text& text, const der::Element& name);
void add_alt_names(Text& text, Bytes names);
void add_time(Text& text, UnixTime time);
void add_key(Text& text, const PublicKeyInfo& key);
void add_signature_algorithm(Text& text, const Certificate& certificate);

}  // namespace ferrule::pki
