// A fuzz target, and what all of them use.
#pragma once

#include <functional>
#include <string>

#include "ferrule/crypto/random.hpp"
#include "support/testing.hpp"

namespace ferrule::fuzz {

using test::Buffer;
using test::buffer_of;

struct Target {
  std::string name;
  const char* goal;  // What an input has reached when `run` returns true.
  std::function<bool(Bytes)> run;
  // Every one of them must reach the goal. Making them also readies what `run` relies on.
  std::function<std::vector<Buffer>()> seeds;
  void (*mutate)(Buffer&, test::Seeded&);
};

Target file_target();
Target chain_target();
Target key_target();
Target signature_target();
std::vector<Target> protocol_targets();

// A promise that is broken is a finding, like a crash.
void demand(bool holds, const char* promise);

// Calls write(std::span<char>), and demands printable ASCII that fits and ends in a NUL.
void demand_clean_text(std::size_t room,
                       const std::function<std::string_view(std::span<char>)>& write);

template <class Failure>
void demand_description(const Failure& failure) {
  demand_clean_text(Failure::description_size,
                    [&](std::span<char> room) { return failure.describe(room); });
}

// Its output is constant, as it runs on the transparent engine.
Random& constant_random();

inline void append(Buffer& buffer, Bytes more) {
  buffer.insert(buffer.end(), more.begin(), more.end());
}
Buffer joined(std::initializer_list<Buffer> parts);

}  // namespace ferrule::fuzz
