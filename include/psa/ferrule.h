/* What the PSA Crypto API leaves to the platform: entropy, storage, and devices that hold keys.
 * Call the three that set something before threads start. Firmware links only those that it calls.
 */
#ifndef FERRULE_PSA_FERRULE_H
#define FERRULE_PSA_FERRULE_H

#include "ferrule/c/signer.h"
#include "psa/crypto.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Copies `source`, which replaces the board's generator; null brings that back. Its noise is
 * health-tested, and seeds a DRBG. Two threads may be reading it at once. */
psa_status_t ferrule_psa_set_entropy(const ferrule_entropy_t* source);

/* Records of bytes, by number: a key's identifier, or 0 for a note of the change in progress.
 *
 * A call that returns PSA_SUCCESS has reached the medium. One that loses power may leave its own
 * record in any state, but no other. Calls never overlap. Records hold keys in the clear, unless
 * the key's location is a device. */
typedef struct ferrule_psa_storage_s {
  /* Sets `length` to the record's, and copies as much of it as fits in `size` bytes. A record may
   * come back with padding after it. PSA_ERROR_DOES_NOT_EXIST if there is none. */
  psa_status_t (*read)(void* context, uint32_t number, uint8_t* data, size_t size, size_t* length);
  /* Only for a record that does not exist. PSA_ERROR_INSUFFICIENT_STORAGE if there is no room. */
  psa_status_t (*write)(void* context, uint32_t number, const uint8_t* data, size_t length);
  /* PSA_SUCCESS or PSA_ERROR_DOES_NOT_EXIST once the record is gone. */
  psa_status_t (*remove)(void* context, uint32_t number);
  void* context;
} ferrule_psa_storage_t;

/* The longest record for a key that exports to `key_bytes`. */
#define FERRULE_PSA_RECORD_SIZE(key_bytes) (32U + (key_bytes))

/* Copies `storage`, forgets the persistent keys that are loaded, and undoes what a loss of power
 * left half done. If that fails it says so, and is tried again at each use. Null means no storage.
 */
psa_status_t ferrule_psa_set_storage(const ferrule_psa_storage_t* storage);

/* Until some parts are locked they all wrap with one key, and making a key there gives
 * PSA_ERROR_NOT_PERMITTED. This flag allows it, for development. */
#define FERRULE_PSA_EVEN_ON_OPEN_DEVICE 1U

/* Keys whose lifetime has this location are then made or wrapped by the device, and used only in
 * it. There is room for four locations. */
psa_status_t ferrule_psa_set_location(psa_key_location_t location, ferrule_engine_t device,
                                      unsigned flags);

/* Gives an identifier to a key that the location's device already has in a slot of its own. The
 * attributes must give its type and size. Destroying it leaves the device's key alone. */
psa_status_t ferrule_psa_adopt_slot_key(const psa_key_attributes_t* attributes, uint32_t slot,
                                        psa_key_id_t* key);

enum { FERRULE_PSA_ATTESTATION_KEY = 0, FERRULE_PSA_APPLICATION_AES_KEY = 4 };

/* The same for a key from the factory or from provisioning. */
psa_status_t ferrule_psa_adopt_built_in_key(const psa_key_attributes_t* attributes, int name,
                                            psa_key_id_t* key);

/* For ferrule_key_from_signer_p256() and its like, so that the key signs for TLS or a request. Its
 * policy must allow PSA_KEY_USAGE_SIGN_HASH with PSA_ALG_ANY_HASH, or PSA_KEY_USAGE_SIGN_MESSAGE
 * with pure EdDSA. The result has no public key. */
ferrule_signer_t ferrule_psa_signer(psa_key_id_t key);

#ifdef __cplusplus
}
#endif

#endif
