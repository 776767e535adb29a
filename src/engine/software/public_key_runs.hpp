// The software engine's public-key jobs.
#pragma once

namespace ferrule::engine {

struct PublicKeyRuns {
  static void run() = delete;
};

}  // namespace ferrule::engine
