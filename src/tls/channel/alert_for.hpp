// The one table from errors to alerts.
#pragma once

#include "ferrule/tls/failure.hpp"
#include "tls/record/record.hpp"

namespace ferrule::tls::detail {

// None if the peer has gone, or has not been spoken to.
std::optional<Alert> alert_for(const Failure& failure, Version version);

enum class AlertLevel : std::uint8_t { warning = 1, fatal = 2 };

constexpr AlertLevel level_of(Alert alert) {
  const bool is_warning = alert == Alert::close_notify || alert == Alert::no_renegotiation;
  return is_warning ? AlertLevel::warning : AlertLevel::fatal;
}

}  // namespace ferrule::tls::detail
