// The one table from errors to alerts.
#pragma once

#include "ferrule/tls/failure.hpp"

namespace ferrule::tls::detail {

// None if the peer has gone, or has not been spoken to.
std::optional<Alert> alert_for(const Failure& failure);

}  // namespace ferrule::tls::detail
