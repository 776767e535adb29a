// Why a connection ended, with enough detail to put it right.
#pragma once

#include <optional>

#include "ferrule/pki/failure.hpp"
#include "ferrule/tls/alert.hpp"

namespace ferrule::tls {

// The message that a connection is sending or waiting for.
enum class Step : std::uint8_t {
  setup,
  client_hello,
  server_hello,
  encrypted_extensions,
  certificate,
  certificate_verify,
  finished,
  established,
};

// Such as "ServerHello".
const char* name(Step step);

// A plain value that points to nothing, so it can be kept or logged after the connection is gone.
struct Failure {
  // A buffer that holds any description whole.
  static constexpr std::size_t description_size = pki::Failure::description_size + 112;

  Status status = Status::ok;
  Step step = Step::setup;
  // The peer's if the status is alert_received; otherwise the one queued for it, if any.
  std::optional<Alert> alert{};
  // A size in bytes or a code from the wire, as the status implies.
  std::optional<std::uint32_t> expected{};
  std::optional<std::uint32_t> found{};
  // If its own status is not ok, the peer's chain was refused, and this says where and why.
  pki::Failure chain{};

  // One line: the step, what is wrong, what to change, what was expected and found, and the alert.
  std::string_view describe(std::span<char> buffer) const;
};

}  // namespace ferrule::tls
