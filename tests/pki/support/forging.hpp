// Certificates and CRLs that OpenSSL would not write, but whose signatures are right.
#pragma once

#include <functional>

#include "base/der.hpp"
#include "pki/support/keys.hpp"

namespace ferrule::test {

inline Buffer der_of(der::Tag tag, const std::vector<Buffer>& parts) {
  Buffer content;
  for (const Buffer& part : parts) content.insert(content.end(), part.begin(), part.end());
  Buffer encoded(der::encoded_size(content.size()));
  Writer writer{encoded};
  der::write(writer, tag, content);
  return encoded;
}

// `edit` gets the encoding of each field of the signed part. The algorithm outside is copied from
// the first that is a SEQUENCE, whatever `key` really signs with.
inline Buffer resigned(const Buffer& signed_object, const TestKey& key,
                       const std::function<void(std::vector<Buffer>&)>& edit) {
  Reader reader{signed_object};
  for (int depth = 0; depth < 2; ++depth) reader = Reader{der::content(reader, der::Tag::sequence)};
  std::vector<Buffer> fields;
  while (!reader.empty()) fields.push_back(buffer_of(der::element(reader).encoding));
  edit(fields);
  const Buffer algorithm = *std::find_if(fields.begin(), fields.end(), [](const Buffer& field) {
    return der::next_is(Reader{field}, der::Tag::sequence);
  });
  const Buffer signed_part = der_of(der::Tag::sequence, fields);
  return der_of(der::Tag::sequence, {signed_part, algorithm,
                                     der_of(der::Tag::bit_string, {{0}, key.sign(signed_part)})});
}

}  // namespace ferrule::test
