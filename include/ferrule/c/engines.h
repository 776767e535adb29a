/* Where work runs: routes, switches and counters. See docs/offload.md. */
#ifndef FERRULE_C_ENGINES_H
#define FERRULE_C_ENGINES_H

#include "ferrule/c/base.h"

FERRULE_BEGIN_C

/* Such as ferrule_engine_stm32_cryp. */
typedef int ferrule_engine_t;
enum {
#define FERRULE_ENGINE(name, number) ferrule_engine_##name = (number),
#include "ferrule/base/engines.def"
#undef FERRULE_ENGINE
  /* The one that ferrule_device_attach() drives. */
  FERRULE_ATTACHED_DEVICE = ferrule_engine_user_4
};

/* Such as ferrule_job_aes_gcm. They count up from zero. */
typedef int ferrule_job_kind_t;
enum {
#define FERRULE_JOB_KIND(name, text) ferrule_job_##name,
#include "ferrule/job/kinds.def"
#undef FERRULE_JOB_KIND
  FERRULE_JOB_KIND_COUNT
};

/* Such as "aes-gcm". */
const char* ferrule_job_kind_name(ferrule_job_kind_t kind);

/* Which engines may run the jobs of a key or a connection. All zero is ferrule_route_any(). */
typedef struct ferrule_route {
  uint32_t bits; /* Not API. */
} ferrule_route_t;

/* Hardware when it is free and the job is large enough to gain; software otherwise. */
ferrule_route_t ferrule_route_any(void);
ferrule_route_t ferrule_route_software_only(void);
/* These use the hardware for jobs of every size, and wait when it is busy. A job that it cannot do
 * runs in software with `prefer`, and is ferrule_status_no_engine with `only`. A number that is no
 * engine's counts as an engine that can do nothing. */
ferrule_route_t ferrule_route_prefer_hardware(void);
ferrule_route_t ferrule_route_prefer(ferrule_engine_t device);
ferrule_route_t ferrule_route_hardware_only(void);
ferrule_route_t ferrule_route_only(ferrule_engine_t engine);

/* The board's engines, in the order in which they are offered a job; ferrule_engine_none after the
 * last. */
ferrule_engine_t ferrule_engine_at(size_t index);
/* Such as "stm32-cryp"; NULL if the board has no such engine. */
const char* ferrule_engine_name(ferrule_engine_t engine);

/* An engine that is off is offered no new jobs. */
ferrule_status_t ferrule_engine_set_enabled(ferrule_engine_t engine, bool enabled);
ferrule_status_t ferrule_engine_set_job_enabled(ferrule_engine_t engine, ferrule_job_kind_t kind,
                                                bool enabled);

typedef struct ferrule_counts {
  uint32_t done;
  uint32_t declined; /* Past the engine's limits, under its threshold, or it was busy. */
  uint32_t failed;   /* Timeouts and faults. */
} ferrule_counts_t;

/* False if the library was built without FERRULE_COUNTERS; every count is then zero. */
bool ferrule_counters_present(void);
ferrule_counts_t ferrule_counters_read(ferrule_engine_t engine, ferrule_job_kind_t kind);
/* The jobs of this kind that any device finished. */
uint32_t ferrule_counters_in_hardware(ferrule_job_kind_t kind);
void ferrule_counters_reset(void);

/* Called when going on would corrupt memory: a device that cannot cancel has not answered. It
 * should reset the part. Without a hook, or if it returns, Ferrule traps. Set it before threads
 * start. */
typedef void (*ferrule_fatal_hook_t)(ferrule_status_t reason);
void ferrule_set_fatal_hook(ferrule_fatal_hook_t hook);

FERRULE_END_C

#endif
