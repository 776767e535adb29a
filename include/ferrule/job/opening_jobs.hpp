// The job of the AEADs when they open a message in place, a piece at a time.
#pragma once

#include "ferrule/job/mode_jobs.hpp"
#include "ferrule/job/stream_jobs.hpp"

namespace ferrule::job {

// In this order. Every piece but the last has a multiple of 64 bytes.
enum class OpeningStage : std::uint8_t {
  start,         // With the whole message, of whose text and tag only the lengths are read.
  authenticate,  // Each piece of the text. CCM decrypts it too.
  check,         // With the text's length and the tag. It sets `authentic`.
  decrypt,       // Each piece again, if the tag was right. Not for CCM.
};

// A stage of the work that the job `Whole` would do at once.
template <class Whole>
struct OpeningStep {
  static constexpr JobKind kind = Whole::kind;
  using State = StreamState<(kind == JobKind::chacha20_poly1305 ? 116 : 104) + 6 * sizeof(void*)>;
  Route route;
  decltype(Whole::key) key;
  State& stream;
  OpeningStage stage;
  Opening& piece;
};

}  // namespace ferrule::job
