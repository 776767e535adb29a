#include "psa/calls.hpp"

namespace ferrule::psa {

psa_status_t to_psa(Status status) {
  switch (status) {
    case Status::ok: return PSA_SUCCESS;
    case Status::output_too_small: return PSA_ERROR_BUFFER_TOO_SMALL;
    case Status::wrong_state: return PSA_ERROR_BAD_STATE;
    case Status::decryption_failed: return PSA_ERROR_INVALID_PADDING;
    case Status::engine_busy: return PSA_ERROR_CONNECTION_BUSY;
    case Status::result_check_failed: return PSA_ERROR_CORRUPTION_DETECTED;
    case Status::device_not_provisioned: return PSA_ERROR_DOES_NOT_EXIST;

    case Status::tag_mismatch:
    case Status::signature_mismatch:
    case Status::signature_malformed:
    case Status::wrong_signature_size: return PSA_ERROR_INVALID_SIGNATURE;

    case Status::no_engine:
    case Status::unknown_engine:
    case Status::device_key_unusable:
    case Status::rsa_key_too_short:
    case Status::rsa_key_too_long:
    case Status::rsa_hash_unsupported: return PSA_ERROR_NOT_SUPPORTED;

    case Status::key_not_exportable:
    case Status::device_is_open:
    case Status::device_not_authorised: return PSA_ERROR_NOT_PERMITTED;

    case Status::engine_timeout:
    case Status::engine_fault: return PSA_ERROR_HARDWARE_FAILURE;
    default: break;
  }
  const auto within = [status](Status first, Status last) {
    return status >= first && status <= last;
  };
  if (within(Status::entropy_unavailable, Status::entropy_claim_invalid))
    return PSA_ERROR_INSUFFICIENT_ENTROPY;
  if (within(Status::device_command_refused, Status::engine_overdue))
    return PSA_ERROR_HARDWARE_FAILURE;
  if (within(Status::not_a_wrapped_key, Status::wrapped_key_rejected))
    return PSA_ERROR_DATA_INVALID;
  // The rest name a size or a value that the algorithm does not take.
  return PSA_ERROR_INVALID_ARGUMENT;
}

}  // namespace ferrule::psa

psa_status_t psa_crypto_init() { return PSA_SUCCESS; }
