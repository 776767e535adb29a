#include "ferrule/pki/bundle.hpp"

#include "base/der.hpp"

namespace ferrule::pki {

Bytes Bundle::Iterator::operator*() const {
  Reader reader{rest_};
  const Bytes first = der::element(reader).encoding;
  return first.empty() ? rest_ : first;
}

std::size_t Bundle::count() const {
  std::size_t count = 0;
  for (Iterator each = begin(); each != end(); ++each) ++count;
  return count;
}

}  // namespace ferrule::pki
