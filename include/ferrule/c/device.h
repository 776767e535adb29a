/* The application's own device, such as a secure element, as a table of callbacks. It is offered
 * each job before the board's engines are. The library must be built with
 * FERRULE_C_DEVICE; see docs/api/c-keys.md. */
#ifndef FERRULE_C_DEVICE_H
#define FERRULE_C_DEVICE_H

#include "ferrule/c/keys.h"

FERRULE_BEGIN_C

/* The library fills in the jobs, and has checked every size. A job's struct lasts for one call, and
 * what it points to until the job ends. */

/* A key that the device holds, or else one in the clear. */
typedef struct ferrule_job_key {
  ferrule_device_key_t held; /* Its owner is ferrule_engine_none for a key in the clear. */
  ferrule_bytes_t secret;    /* Empty for a key that is held. */
} ferrule_job_key_t;

/* NIST's curves, by their sizes in bits. */
enum { FERRULE_CURVE_P256 = 256, FERRULE_CURVE_P384 = 384, FERRULE_CURVE_P521 = 521 };

/* Numbers are big-endian and have `size` bytes. A point is x then y, and a signature r then s. */
typedef struct ferrule_curve_job {
  int curve;
  size_t size;
  ferrule_job_key_t key;
  const uint8_t* point;  /* The peer's or the signer's. It is on the curve. */
  const uint8_t* digest; /* Cut or padded to a number. */
  const uint8_t* nonce;  /* For signing with a key in the clear; otherwise NULL. */
  const uint8_t* signature;
  uint8_t* output;
  /* The callback's own. It is zero at the first call, and is kept between the calls of one job. */
  uint32_t step;
} ferrule_curve_job_t;

/* The output is as long as the input, and may be the same memory. */
typedef struct ferrule_cipher_job {
  ferrule_job_key_t key;
  const uint8_t* counter; /* 16 bytes. Only its last 32 bits count up, and they wrap. */
  ferrule_bytes_t input;
  uint8_t* output;
} ferrule_cipher_job_t;

/* Leaves the job to the next engine. Answer it only before writing anything. */
#define FERRULE_DECLINED ferrule_status_no_engine

/* Leave out what the device cannot do. A callback answers one of these:
 *
 *   FERRULE_OK, FERRULE_DECLINED
 *   ferrule_status_pending          Only for a curve's job: call again. It needs `cancel`.
 *   ferrule_status_engine_timeout   Bound every wait.
 *   ferrule_status_device_...       Those numbered 640 to 659 are passed on.
 *
 * Anything else is ferrule_status_engine_fault. After a failure the output is wiped, and no other
 * engine is tried. The device has one job at a time, until that ends or is cancelled. */
typedef struct ferrule_device {
  void* context;
  /* Otherwise the device is offered only its own keys, and jobs that have none. */
  bool takes_clear_keys;

  /* From `key`, writes the public point. */
  ferrule_status_t (*public_point)(void* context, ferrule_curve_job_t* job);
  /* From `key` and `digest`, writes the signature. */
  ferrule_status_t (*ecdsa_sign)(void* context, ferrule_curve_job_t* job);
  /* From `point`, `digest` and `signature`: FERRULE_OK only if that is right, and
   * ferrule_status_signature_mismatch if it is wrong. */
  ferrule_status_t (*ecdsa_verify)(void* context, ferrule_curve_job_t* job);
  /* From `key` and `point`, writes the x of their product. */
  ferrule_status_t (*ecdh)(void* context, ferrule_curve_job_t* job);
  /* Gives up the pending job, whose memory must not be touched afterwards. Without this callback,
   * `pending` is a fault. */
  void (*cancel)(void* context);

  /* Whole blocks. */
  ferrule_status_t (*aes_ecb_encrypt)(void* context, const ferrule_cipher_job_t* job);
  ferrule_status_t (*aes_ecb_decrypt)(void* context, const ferrule_cipher_job_t* job);
  /* Any length. With keys in the clear, GCM and CCM use it too. */
  ferrule_status_t (*aes_ctr)(void* context, const ferrule_cipher_job_t* job);
} ferrule_device_t;

/* The table is kept, not copied; NULL detaches it. While the device has a job this changes nothing,
 * and gives ferrule_status_engine_busy; without FERRULE_C_DEVICE it gives
 * ferrule_status_unknown_engine. Its keys have FERRULE_ATTACHED_DEVICE as their owner. */
#define ferrule_device_attach FERRULE_LINK_NAME(ferrule_device_attach)
ferrule_status_t ferrule_device_attach(const ferrule_device_t* device);

FERRULE_END_C

#endif
