// SHAKE128 and SHAKE256 (FIPS 202): hashes with output of any length. A shorter output is the start
// of a longer one.
#pragma once

#include "ferrule/base/secret.hpp"
#include "ferrule/job/hash_jobs.hpp"

namespace ferrule {

// These fill `output`, which may overlap the message.
Status shake128(Bytes message, MutableBytes output, Route route = {});
Status shake256(Bytes message, MutableBytes output, Route route = {});

// A running SHAKE: input in any pieces, then output in any pieces. A copy goes on independently.
class FERRULE_CONFIGURED Shake {
 public:
  Shake(const Shake&) = default;
  Shake& operator=(const Shake&) = default;
  ~Shake() { wipe(state_.storage); }

  // An error is kept for squeeze(). After the first squeeze() it is Status::input_after_output.
  void update(Bytes data);

  // Fills `output` with the next bytes. An error zeroes it, and stays until reset().
  Status squeeze(MutableBytes output);

  // Starts a new message, and drops any error.
  void reset();

  Status status() const { return status_; }

 protected:
  Shake(std::uint8_t rate, Route route) : route_{route}, rate_{rate} {}

 private:
  void run(Bytes input, MutableBytes output);

  Route route_;
  std::uint8_t rate_;
  bool squeezing_ = false;
  Status status_ = Status::ok;
  job::HashState state_;
};

class FERRULE_CONFIGURED Shake128 : public Shake {
 public:
  explicit Shake128(Route route = {}) : Shake{168, route} {}
};

class FERRULE_CONFIGURED Shake256 : public Shake {
 public:
  explicit Shake256(Route route = {}) : Shake{136, route} {}
};

}  // namespace ferrule
