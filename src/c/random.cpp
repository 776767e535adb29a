#include "c/random.hpp"

namespace ferrule::c {
namespace {

Result<std::size_t> read_source(void* context, MutableBytes output) {
  return read_entropy(*static_cast<const ferrule_entropy_t*>(context), output);
}

}  // namespace

Generator::Generator(const ferrule_entropy_t& entropy, Bytes personalization, Route route)
    : source{entropy},
      random{EntropySource{&read_source, &source, source.bits_per_byte}, personalization, route} {}

}  // namespace ferrule::c

using namespace ferrule;

void ferrule_random_init(ferrule_random_t* random, const ferrule_entropy_t* source) {
  ferrule_random_init_with(random, source, {}, {});
}

void ferrule_random_init_with(ferrule_random_t* random, const ferrule_entropy_t* source,
                              ferrule_bytes_t personalization, ferrule_route_t route) {
  if (random == nullptr) return;
  c::Held<c::Generator>::make_in(
      *random, source != nullptr ? *source : ferrule_entropy_t{nullptr, nullptr, 8},
      c::from_c(personalization), c::from_c(route));
}

void ferrule_random_destroy(ferrule_random_t* random) { c::Held<c::Generator>::destroy_in(random); }

ferrule_status_t ferrule_random_fill(ferrule_random_t* random, void* output, size_t size) {
  if (c::is_missing(output, size)) return ferrule_status_argument_invalid;
  Random* const held = c::random_in(random);
  if (held != nullptr) return c::to_c(held->fill(c::buffer_at(output, size)));
  ferrule_wipe(output, size);
  return ferrule_status_not_initialised;
}

ferrule_status_t ferrule_random_reseed(ferrule_random_t* random) {
  Random* const held = c::random_in(random);
  return c::to_c(held != nullptr ? held->reseed() : Status::not_initialised);
}
