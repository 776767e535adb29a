// TLS and DTLS in both roles, in one include. Firmware still links only what it lists.
#pragma once

#include "ferrule/tls/blocking.hpp"
#include "ferrule/tls/client.hpp"
#include "ferrule/tls/listener.hpp"
#include "ferrule/tls/server.hpp"
