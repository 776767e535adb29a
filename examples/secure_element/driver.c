/* The driver: it turns Ferrule's jobs into the chip's commands. It never waits, so the application
 * goes on while the chip works. Ferrule does the locking, and offers it only jobs for its keys. */
#include "driver.h"

#include <string.h>

#include "chip.h"
#include "posix.h"

static uint32_t started;

static void cancel(void* context) {
  (void)context;
  i2c_write((const uint8_t[]){CHIP_ABORT, 0}, 2);
}

static ferrule_status_t send_command(uint8_t operation, const ferrule_curve_job_t* job) {
  if (job->curve != FERRULE_CURVE_P256 || job->key.held.slot > UINT8_MAX) return FERRULE_DECLINED;
  uint8_t command[2 + CHIP_DIGEST_SIZE] = {operation, (uint8_t)job->key.held.slot};
  const size_t digest_size = operation == CHIP_SIGN ? CHIP_DIGEST_SIZE : 0;
  if (digest_size != 0) memcpy(command + 2, job->digest, digest_size);
  if (!i2c_write(command, 2 + digest_size)) return ferrule_status_device_bus_error;
  started = steady_milliseconds(NULL);
  return ferrule_status_pending;
}

static ferrule_status_t take_answer(const ferrule_curve_job_t* job) {
  /* Read before the bus, so that being held up here is not taken for a silent chip. */
  const bool is_late = steady_milliseconds(NULL) - started > CHIP_LONGEST_MILLISECONDS;
  uint8_t answer[1 + CHIP_RESULT_SIZE];
  if (!i2c_read(answer, sizeof answer)) {
    if (is_late) cancel(NULL);
    return is_late ? ferrule_status_engine_timeout : ferrule_status_pending;
  }
  if (answer[0] == CHIP_EMPTY_SLOT) return ferrule_status_device_not_provisioned;
  if (answer[0] != CHIP_OK) return ferrule_status_device_command_refused;
  memcpy(job->output, answer + 1, CHIP_RESULT_SIZE);
  return FERRULE_OK;
}

/* Called again and again while it answers `pending`. */
static ferrule_status_t run(uint8_t operation, ferrule_curve_job_t* job) {
  if (job->step != 0) return take_answer(job);
  job->step = 1;
  return send_command(operation, job);
}

static ferrule_status_t public_point(void* context, ferrule_curve_job_t* job) {
  (void)context;
  return run(CHIP_PUBLIC_KEY, job);
}

static ferrule_status_t ecdsa_sign(void* context, ferrule_curve_job_t* job) {
  (void)context;
  return run(CHIP_SIGN, job);
}

const ferrule_device_t secure_element = {
    .public_point = public_point, .ecdsa_sign = ecdsa_sign, .cancel = cancel};
