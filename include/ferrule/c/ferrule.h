/* All of Ferrule's C API but the algorithms, which are in psa/crypto.h. See docs/api/c.md. */
#ifndef FERRULE_C_FERRULE_H
#define FERRULE_C_FERRULE_H

#include "ferrule/c/base.h"
#include "ferrule/c/blocking.h"
#include "ferrule/c/certificates.h"
#include "ferrule/c/device.h"
#include "ferrule/c/dtls.h"
#include "ferrule/c/engines.h"
#include "ferrule/c/keys.h"
#include "ferrule/c/random.h"
#include "ferrule/c/signer.h"
#include "ferrule/c/tls.h"
#include "ferrule/c/tls_algorithms.h"
#include "ferrule/c/tls_config.h"
#include "ferrule/c/trust.h"

#endif
