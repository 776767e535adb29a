// How an engine keeps an object of its own in a StreamState. The state wipes it, so its destructor
// never runs.
#pragma once

#include <new>

#include "ferrule/job/stream_jobs.hpp"

namespace ferrule::job {

template <class Object, std::size_t Size, class... Argument>
Object& create_in(StreamState<Size>& state, const Argument&... argument) {
  static_assert(sizeof(Object) <= Size && alignof(Object) <= alignof(StreamState<Size>));
  return *new (state.storage) Object{argument...};
}

template <class Object, std::size_t Size>
Object& object_in(StreamState<Size>& state) {
  return *std::launder(reinterpret_cast<Object*>(state.storage));
}

}  // namespace ferrule::job
