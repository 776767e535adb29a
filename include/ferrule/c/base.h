/* Statuses and views of memory. The rules for all of the C API:
 *
 * - The application owns all memory. A struct whose member is `opaque` is set up by its init
 *   function, and must then stay where it is: a copy gives ferrule_status_not_initialised.
 * - Any other struct is plain. Give its members by name and leave the rest zero, which is always
 *   the default, since later versions may add members.
 * - A pointer and a size are read during the call. A ferrule_bytes_t or a ferrule_buffer_t may be
 *   kept, so its memory must outlive the object that is given it.
 * - A list ends in NULL, and is copied.
 * - NULL is refused with a status, unless a comment allows it or its size is zero. A call that has
 *   no status does nothing then. */
#ifndef FERRULE_C_BASE_H
#define FERRULE_C_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "ferrule/c/layout.h"

FERRULE_BEGIN_C

/* FERRULE_OK, or what went wrong. No argument or member has an enum's type, whose size differs
 * between compilers. */
typedef int ferrule_status_t;

/* Such as ferrule_status_certificate_expired. Numbers never change. */
enum {
#define FERRULE_STATUS(name, number, message) ferrule_status_##name = (number),
#include "ferrule/base/status/all.def"
#undef FERRULE_STATUS
  FERRULE_OK = ferrule_status_ok
};

/* Such as "certificate_expired". */
const char* ferrule_status_name(ferrule_status_t status);
/* A sentence for a person. Firmware that never asks for one links none of the texts. */
const char* ferrule_status_message(ferrule_status_t status);

typedef struct {
  const uint8_t* data;
  size_t size;
} ferrule_bytes_t;

typedef struct {
  uint8_t* data;
  size_t size;
} ferrule_buffer_t;

/* Initialises either of those with the whole of an array. Do not give it a pointer. */
#define FERRULE_ARRAY(array) \
  { (array), sizeof(array) }

static inline ferrule_bytes_t ferrule_bytes(const void* data, size_t size) {
  ferrule_bytes_t bytes;
  bytes.data = (const uint8_t*)data;
  bytes.size = size;
  return bytes;
}

static inline ferrule_buffer_t ferrule_buffer(void* data, size_t size) {
  ferrule_buffer_t buffer;
  buffer.data = (uint8_t*)data;
  buffer.size = size;
  return buffer;
}

/* A list of texts with its NULL: FERRULE_TEXTS("h2", "http/1.1"). Like the other macros for lists,
 * it lasts until the end of its block, and outside a function it is a constant. These macros
 * are for C alone: in C++, declare an array. */
#define FERRULE_TEXTS(...) FERRULE_DETAIL_LIST(char, __VA_ARGS__)

/* Zeroes memory in a way that the compiler cannot drop. */
void ferrule_wipe(void* memory, size_t size);

FERRULE_END_C

#endif
