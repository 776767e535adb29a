/* Which certificates to believe. There is no way to accept them all. See docs/certificates.md. */
#ifndef FERRULE_C_TRUST_H
#define FERRULE_C_TRUST_H

#include "ferrule/c/certificates.h"
#include "ferrule/c/engines.h"

FERRULE_BEGIN_C

/* Listing a signature scheme links its key type and its hash, and no others. */
typedef struct ferrule_scheme ferrule_scheme_t;
extern const ferrule_scheme_t ferrule_ecdsa_p256_sha256, ferrule_ecdsa_p384_sha384,
    ferrule_ecdsa_p521_sha512, ferrule_ed25519, ferrule_rsa_pss_sha256, ferrule_rsa_pss_sha384,
    ferrule_rsa_pss_sha512, ferrule_rsa_pkcs1_sha256, ferrule_rsa_pkcs1_sha384,
    ferrule_rsa_pkcs1_sha512;
/* Later versions add to it. */
extern const ferrule_scheme_t* const ferrule_all_schemes[];

/* A list with its NULL: FERRULE_SCHEMES(&ferrule_ecdsa_p256_sha256, &ferrule_ed25519). */
#define FERRULE_SCHEMES(...) FERRULE_DETAIL_LIST(ferrule_scheme_t, __VA_ARGS__)

/* What to do about certificates' dates. Initialise it with one of the four macros; all zero is
 * ferrule_status_clock_not_set. */
typedef struct ferrule_time_policy {
  int kind; /* The members are not API. */
  ferrule_clock_t clock;
  ferrule_time_t time;
} ferrule_time_policy_t;

enum {
  ferrule_detail_time_clock = 1,
  ferrule_detail_time_at,
  ferrule_detail_time_at_least,
  ferrule_detail_time_unchecked
};
/* Reads the clock once for each chain. A reading before 2020 is ferrule_status_clock_not_set. */
#define FERRULE_TIME_CLOCK(clock) \
  { ferrule_detail_time_clock, (clock), 0 }
#define FERRULE_TIME_AT(now) \
  { ferrule_detail_time_at, NULL, (now) }
/* For a device that knows only a time that has passed, such as its build date. */
#define FERRULE_TIME_AT_LEAST(passed) \
  { ferrule_detail_time_at_least, NULL, (passed) }
/* Accepts certificates however long ago they expired. */
#define FERRULE_TIME_UNCHECKED \
  { ferrule_detail_time_unchecked, NULL, 0 }

/* The code of a further check. Firmware links only those that its ferrule_trust_t names. */
typedef struct ferrule_check ferrule_check_t;
extern const ferrule_check_t ferrule_name_constraints, ferrule_detail_pins, ferrule_detail_crls;

/* The SHA-256 digest of a SubjectPublicKeyInfo, which `ferrule cert show` prints. */
typedef struct ferrule_pin {
  uint8_t digest[32];
} ferrule_pin_t;

/* Demands one of these keys on the verified path. Initialise it with FERRULE_PINS. */
typedef struct ferrule_pins {
  const ferrule_check_t* check; /* The members are not API. */
  const ferrule_pin_t* keys;
  size_t count;
} ferrule_pins_t;
#define FERRULE_PINS(keys, count) \
  { &ferrule_detail_pins, (keys), (count) }

/* Which certificates fail if no list covers them. */
enum { FERRULE_CRL_FOR_ALL, FERRULE_CRL_FOR_LEAF, FERRULE_CRL_FOR_NONE };

/* A bundle of revocation lists. Initialise it with FERRULE_CRLS. */
typedef struct ferrule_crls {
  const ferrule_check_t* check; /* The members are not API. */
  ferrule_bytes_t lists;
  int required;
} ferrule_crls_t;
#define FERRULE_CRLS(bundle, size, required) \
  { &ferrule_detail_crls, {(bundle), (size)}, (required) }

/* What a chain must satisfy. It can be a constant. The calls that take one copy it, but not the
 * anchors, the pins or the lists themselves. */
typedef struct ferrule_trust {
  ferrule_bytes_t anchors; /* A bundle. It costs no RAM, however many there are. */
  const ferrule_scheme_t* const* schemes;
  ferrule_time_policy_t time;

  /* &ferrule_name_constraints enforces them. Without it, a CA that has any is refused. */
  const ferrule_check_t* name_constraints;
  ferrule_pins_t pins;
  ferrule_crls_t crls;
} ferrule_trust_t;

/* Initialises it with the three members that are always needed. */
#define FERRULE_TRUST(bundle, list, policy) \
  { .anchors = bundle, .schemes = list, .time = policy }

enum { FERRULE_PURPOSE_SERVER, FERRULE_PURPOSE_CLIENT, FERRULE_PURPOSE_ANY };

typedef struct ferrule_verification {
  ferrule_bytes_t chain; /* A bundle: the leaf, then the rest in any order. */
  /* The DNS name or IP address that the leaf must be for. To check none, leave it NULL and set
   * `any_name`; one of the two is needed. */
  const char* name;
  bool any_name;
  int purpose;
  ferrule_buffer_t workspace;
  ferrule_route_t route;
} ferrule_verification_t;

/* The workspace that is enough for a chain of this many certificates; zero if `trust` is unsound.
 */
#define ferrule_verify_workspace_size FERRULE_LINK_NAME(ferrule_verify_workspace_size)
size_t ferrule_verify_workspace_size(const ferrule_trust_t* trust, size_t certificates);

/* For a chain outside TLS, such as that of an update's signer. It waits for the result. */
#define ferrule_verify_chain FERRULE_LINK_NAME(ferrule_verify_chain)
FERRULE_MUST_CHECK ferrule_status_t ferrule_verify_chain(const ferrule_trust_t* trust,
                                                         const ferrule_verification_t* verification,
                                                         ferrule_failure_t* failure);

FERRULE_END_C

#endif
