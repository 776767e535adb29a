#include "harness.h"

typedef struct {
  uint32_t state;
  ferrule_status_t answer;
  size_t size_error;
  unsigned reads;
} source_t;

static ferrule_status_t read_source(void* context, uint8_t* output, size_t size, size_t* written) {
  source_t* const source = context;
  ++source->reads;
  *written = size < 7 ? size : 7;
  for (size_t i = 0; i < *written; ++i) {
    output[i] = (uint8_t)((source->state = source->state * 1664525 + 1013904223) >> 24);
  }
  *written += source->size_error;
  return source->answer;
}

static ferrule_status_t first_bytes(source_t source, const char* personalization, uint8_t* output) {
  ferrule_random_t random;
  ferrule_random_init_with(&random, &(ferrule_entropy_t){read_source, &source, 4},
                           bytes_of(personalization), any_route);
  const ferrule_status_t status = ferrule_random_fill(&random, output, 16);
  ferrule_random_destroy(&random);
  return status;
}

TEST(the_output_depends_on_the_source_and_the_personalization) {
  uint8_t first[16], other[16];
  OK(first_bytes((source_t){.state = 1}, "one", first));
  OK(first_bytes((source_t){.state = 1}, "one", other));
  CHECK(memcmp(first, other, 16) == 0);
  OK(first_bytes((source_t){.state = 2}, "one", other));
  CHECK(memcmp(first, other, 16) != 0);
  OK(first_bytes((source_t){.state = 1}, "two", other));
  CHECK(memcmp(first, other, 16) != 0);
}

TEST(a_source_that_fails_gives_zeros_and_a_status) {
  static const uint8_t zeros[16];
  const struct {
    source_t source;
    ferrule_status_t wanted;
  } rows[] = {{{.answer = ferrule_status_engine_timeout}, ferrule_status_engine_timeout},
              {{.answer = ferrule_status_pending}, ferrule_status_entropy_failed},
              {{.answer = -1}, ferrule_status_entropy_failed},
              {{.answer = 0x10000}, ferrule_status_entropy_failed},
              {{.size_error = 10000}, ferrule_status_entropy_failed}};
  for (size_t i = 0; i < COUNT(rows); ++i) {
    uint8_t output[16] = {1};
    CHECK(first_bytes(rows[i].source, "", output) == rows[i].wanted);
    CHECK(memcmp(output, zeros, 16) == 0);
  }
}

TEST(the_source_is_read_at_first_use_and_on_request_until_the_end) {
  source_t source = {0};
  ferrule_random_t random = {0}, wiped = {0};
  uint8_t byte = 1;
  ferrule_random_init(&random, &(ferrule_entropy_t){read_source, &source, 8});
  CHECK(source.reads == 0);
  OK(ferrule_random_fill(&random, &byte, 1));
  source.reads = 0;
  OK(ferrule_random_reseed(&random));
  CHECK(source.reads > 0);

  /* A copy would repeat the original's bytes. */
  ferrule_random_t copy = random;
  GIVES(not_initialised, ferrule_random_fill(&copy, &byte, 1));
  ferrule_random_destroy(&random);
  CHECK(memcmp(&random, &wiped, sizeof random) == 0);
  GIVES(not_initialised, ferrule_random_reseed(&random));
  ferrule_wipe(&copy, sizeof copy);
  CHECK(memcmp(&copy, &wiped, sizeof copy) == 0);
}
