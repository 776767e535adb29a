// Writes one item of a PEM (RFC 7468) or DER file.
#pragma once

#include "base/der.hpp"

namespace ferrule::pki {

// Refers to a function that writes DER, which must outlive it. It is called twice: to measure, and
// then to write.
class DerSource {
 public:
  template <class Function>
  DerSource(const Function& function)
      : function_{&function}, call_{[](const void* held, Writer& to) {
          (*static_cast<const Function*>(held))(to);
        }} {}

  void operator()(Writer& writer) const { call_(function_, writer); }

 private:
  const void* function_;
  void (*call_)(const void*, Writer&);
};

// These return the size written at the start of `output`. A failure writes nothing.
Result<std::size_t> write_der(DerSource content, MutableBytes output);
Result<std::size_t> write_pem(std::string_view label, DerSource content, MutableBytes output);

}  // namespace ferrule::pki
