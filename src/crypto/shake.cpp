#include "ferrule/crypto/shake.hpp"

namespace ferrule {
namespace {

Status shake_whole(Shake&& shake, Bytes message, MutableBytes output) {
  shake.update(message);
  return shake.squeeze(output);
}

}  // namespace

Status shake128(Bytes message, MutableBytes output, Route route) {
  return shake_whole(Shake128{route}, message, output);
}

Status shake256(Bytes message, MutableBytes output, Route route) {
  return shake_whole(Shake256{route}, message, output);
}

void Shake::update(Bytes data) {
  if (squeezing_ && status_ == Status::ok) status_ = Status::input_after_output;
  if (!data.empty()) run(data, {});
}

Status Shake::squeeze(MutableBytes output) {
  squeezing_ = true;
  if (!output.empty()) run({}, output);
  if (status_ != Status::ok) wipe(output);
  return status_;
}

void Shake::reset() {
  wipe(state_.storage);
  state_.engine = EngineId::none;
  squeezing_ = false;
  status_ = Status::ok;
}

void Shake::run(Bytes input, MutableBytes output) {
  if (status_ != Status::ok) return;
  job::Shake step{route_, rate_, state_, input, output};
  status_ = job::complete(step);
}

}  // namespace ferrule
