/* X.509 certificates, read where they lie. A bundle is DER certificates back to back, as
 * `ferrule cert embed` writes them. trust.h says whether to believe one. */
#ifndef FERRULE_C_CERTIFICATES_H
#define FERRULE_C_CERTIFICATES_H

#include "ferrule/c/base.h"

FERRULE_BEGIN_C

/* Seconds since 1970-01-01T00:00:00Z, without leap seconds. */
typedef int64_t ferrule_time_t;
typedef ferrule_time_t (*ferrule_clock_t)(void);

/* Why a file or a chain was refused. Calls that fill one in take NULL too. It may be copied. */
typedef struct ferrule_failure {
  FERRULE_OPAQUE(FERRULE_DETAIL_FAILURE_SIZE);
} ferrule_failure_t;

/* Holds any description whole: of a file, a chain or a connection. */
#define FERRULE_DESCRIPTION_SIZE 576

/* One line: where, what is wrong, what to change, and what was expected and found. This and the
 * other calls that give text write printable ASCII and a NUL, cut to fit, and return `text`. */
const char* ferrule_failure_describe(const ferrule_failure_t* failure, char* text, size_t size);

/* Makes a bundle of a PEM or DER file. DER is left where it is. PEM is decoded into `output`, which
 * may be the file's own memory, and for which three quarters of its size is enough. A failure
 * writes nothing there, and gives an empty bundle. */
#define ferrule_certificates_read FERRULE_LINK_NAME(ferrule_certificates_read)
ferrule_status_t ferrule_certificates_read(ferrule_bytes_t file, ferrule_buffer_t output,
                                           ferrule_bytes_t* bundle, ferrule_failure_t* failure);
/* The same for certificate revocation lists. */
#define ferrule_crls_read FERRULE_LINK_NAME(ferrule_crls_read)
ferrule_status_t ferrule_crls_read(ferrule_bytes_t file, ferrule_buffer_t output,
                                   ferrule_bytes_t* bundle, ferrule_failure_t* failure);

/* Takes the first item off `rest`, and returns it; empty after the last. */
ferrule_bytes_t ferrule_bundle_next(ferrule_bytes_t* rest);

/* The views point into `der`. */
typedef struct ferrule_certificate {
  ferrule_bytes_t der;
  ferrule_bytes_t serial_number; /* Big-endian. */
  ferrule_bytes_t issuer;        /* A DER Name. */
  ferrule_bytes_t subject;
  ferrule_bytes_t public_key; /* A DER SubjectPublicKeyInfo. */
  ferrule_time_t not_before;
  ferrule_time_t not_after; /* The last second at which it is valid. */
  bool is_ca;
} ferrule_certificate_t;

/* Checks the form only. A failure zeroes `certificate`. */
#define ferrule_certificate_parse FERRULE_LINK_NAME(ferrule_certificate_parse)
ferrule_status_t ferrule_certificate_parse(ferrule_certificate_t* certificate, ferrule_bytes_t der);

/* Whether it is for this DNS name or IP address, by the rules of RFC 9525. */
bool ferrule_certificate_matches(const ferrule_certificate_t* certificate, const char* name);

/* An issuer or a subject: "C=US, O=Example, CN=Example Root". */
const char* ferrule_format_name(ferrule_bytes_t name, char* text, size_t size);
/* "DNS:example.com, IP:192.0.2.1". */
const char* ferrule_format_alt_names(const ferrule_certificate_t* certificate, char* text,
                                     size_t size);
/* "2038-01-19T03:14:08Z". */
const char* ferrule_format_time(ferrule_time_t time, char* text, size_t size);

FERRULE_END_C

#endif
