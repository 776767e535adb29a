/* The private key with which a connection proves who it is, and certificate requests for it. There
 * is a call for each type and source, so that firmware links only those that it uses. */
#ifndef FERRULE_C_KEYS_H
#define FERRULE_C_KEYS_H

#include "ferrule/c/certificates.h"
#include "ferrule/c/random.h"

FERRULE_BEGIN_C

/* Any number of threads may use a key, so long as none changes it. After a failure to set it, every
 * use gives that status again. Destroy it before you set it with another call, or the old key may
 * stay in memory. While a configuration has it, set it again only with the same call. */
typedef struct ferrule_key {
  FERRULE_OPAQUE(FERRULE_DETAIL_KEY_SIZE);
} ferrule_key_t;

/* RSA needs far more room. Give `&rsa.key` wherever a key is wanted. */
typedef struct ferrule_rsa_key {
  ferrule_key_t key;
  FERRULE_OPAQUE(FERRULE_DETAIL_RSA_KEY_SIZE);
} ferrule_rsa_key_t;

/* Wipes it. A key that a device or a signer holds stays there. */
void ferrule_key_destroy(ferrule_key_t* key);

/* From the first private key in a PEM or DER file: PKCS #8, SEC 1 or PKCS #1, not encrypted. Wiping
 * the file is up to the caller. `route` is for all of the key's work. */
#define ferrule_key_read_p256 FERRULE_LINK_NAME(ferrule_key_read_p256)
ferrule_status_t ferrule_key_read_p256(ferrule_key_t* key, const void* file, size_t size,
                                       ferrule_route_t route, ferrule_failure_t* failure);
#define ferrule_key_read_p384 FERRULE_LINK_NAME(ferrule_key_read_p384)
ferrule_status_t ferrule_key_read_p384(ferrule_key_t* key, const void* file, size_t size,
                                       ferrule_route_t route, ferrule_failure_t* failure);
#define ferrule_key_read_p521 FERRULE_LINK_NAME(ferrule_key_read_p521)
ferrule_status_t ferrule_key_read_p521(ferrule_key_t* key, const void* file, size_t size,
                                       ferrule_route_t route, ferrule_failure_t* failure);
#define ferrule_key_read_ed25519 FERRULE_LINK_NAME(ferrule_key_read_ed25519)
ferrule_status_t ferrule_key_read_ed25519(ferrule_key_t* key, const void* file, size_t size,
                                          ferrule_route_t route, ferrule_failure_t* failure);
#define ferrule_key_read_rsa FERRULE_LINK_NAME(ferrule_key_read_rsa)
ferrule_status_t ferrule_key_read_rsa(ferrule_rsa_key_t* rsa, const void* file, size_t size,
                                      ferrule_route_t route, ferrule_failure_t* failure);

/* What a device's key is for. The numbers are stored, and never change. */
enum {
  FERRULE_DEVICE_KEY_UNSPECIFIED = 0, /* For the application's own device. */
  FERRULE_DEVICE_KEY_ECDSA_P256 = 6,
  FERRULE_DEVICE_KEY_ECDSA_P384 = 7,
  FERRULE_DEVICE_KEY_ECDSA_P521 = 8,
  FERRULE_DEVICE_KEY_ED25519 = 13
};

/* A key whose bytes the application never sees. Only its owner is offered its jobs. */
typedef struct ferrule_device_key {
  ferrule_engine_t owner;
  int type;
  uint32_t slot; /* What `slot` and `blob` mean is the owner's business. */
  ferrule_bytes_t blob;
} ferrule_device_key_t;

/* Has the device make a key. `stored` is of use on this device alone, so any storage will do. It is
 * word-aligned. A part whose wrapping key is not yet its own gives ferrule_status_device_is_open,
 * unless `even_on_open_device`. See docs/api/device-keys.md. */
#define FERRULE_MAX_WRAPPED_KEY_SIZE 128
ferrule_status_t ferrule_device_key_generate(ferrule_engine_t device, int type,
                                             bool even_on_open_device, uint8_t* stored, size_t size,
                                             size_t* written);
/* Checks the stored form, and has its device try it. The handle points into it. */
ferrule_status_t ferrule_device_key_load(ferrule_device_key_t* handle, int type,
                                         ferrule_bytes_t stored);

/* From a device's key. The handle is copied, but not its blob. */
#define ferrule_key_in_device_p256 FERRULE_LINK_NAME(ferrule_key_in_device_p256)
ferrule_status_t ferrule_key_in_device_p256(ferrule_key_t* key, const ferrule_device_key_t* handle);
#define ferrule_key_in_device_p384 FERRULE_LINK_NAME(ferrule_key_in_device_p384)
ferrule_status_t ferrule_key_in_device_p384(ferrule_key_t* key, const ferrule_device_key_t* handle);
#define ferrule_key_in_device_p521 FERRULE_LINK_NAME(ferrule_key_in_device_p521)
ferrule_status_t ferrule_key_in_device_p521(ferrule_key_t* key, const ferrule_device_key_t* handle);
#define ferrule_key_in_device_ed25519 FERRULE_LINK_NAME(ferrule_key_in_device_ed25519)
ferrule_status_t ferrule_key_in_device_ed25519(ferrule_key_t* key,
                                               const ferrule_device_key_t* handle);

/* Whether the key is that of the bundle's first certificate. It costs as much as a signature, so
 * call it once, at set-up. */
ferrule_status_t ferrule_key_check(const ferrule_key_t* key, ferrule_bytes_t chain);

/* Writes the public half as a DER SubjectPublicKeyInfo. These calls set `*written`; a failure makes
 * it zero and writes nothing else. */
#define FERRULE_MAX_PUBLIC_KEY_SIZE 560
ferrule_status_t ferrule_key_write_public(const ferrule_key_t* key, uint8_t* output, size_t size,
                                          size_t* written);

/* What a certificate request (PKCS #10) asks a CA to certify. */
typedef struct ferrule_request {
  const char* subject;      /* As in "CN=device-1,O=Example". */
  const char* const* names; /* A list of up to 8 DNS names and IP addresses, or NULL. */
  bool as_der;              /* Otherwise PEM, without a final NUL. */
  ferrule_buffer_t workspace;
} ferrule_request_t;

/* A workspace that is enough with a subject and names of up to 256 bytes in all, as DER. Twice as
 * much output is always enough. */
size_t ferrule_request_workspace_size(const ferrule_key_t* key);

/* Signs it, and waits for that. */
#define ferrule_request_write FERRULE_LINK_NAME(ferrule_request_write)
ferrule_status_t ferrule_request_write(const ferrule_request_t* request, const ferrule_key_t* key,
                                       ferrule_random_t* random, uint8_t* output, size_t size,
                                       size_t* written);

FERRULE_END_C

#endif
