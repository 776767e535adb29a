// Why a connection ended, with enough detail to put it right.
#pragma once

#include <optional>

#include "ferrule/pki/failure.hpp"
#include "ferrule/tls/alert.hpp"

namespace ferrule::tls {

// The message that a connection is sending or waiting for, by its type on the wire.
enum class Step : std::uint8_t {
  setup = 0,
  client_hello = 1,
  server_hello = 2,
  hello_verify_request = 3,
  new_session_ticket = 4,
  encrypted_extensions = 8,
  certificate = 11,
  server_key_exchange = 12,
  certificate_request = 13,
  server_hello_done = 14,
  certificate_verify = 15,
  client_key_exchange = 16,
  finished = 20,
  established = 255,
};

// Such as "ServerHello".
const char* name(Step step);

// A plain value that points to nothing, so it can be kept or logged after the connection is gone.
struct Failure {
  // A buffer that holds any description whole.
  static constexpr std::size_t description_size = pki::Failure::description_size + 160;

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
