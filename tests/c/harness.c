/* c_tests AREA runs the cases of AREA_test.c. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static struct {
  const char *file, *name;
  void (*run)(void);
} cases[200];
static size_t case_count;

const ferrule_route_t any_route = {0};

void add_case(const char* file, const char* name, void (*run)(void)) {
  CHECK(case_count < COUNT(cases));
  cases[case_count].file = strrchr(file, '/') + 1;
  cases[case_count].name = name;
  cases[case_count++].run = run;
}

void check(bool holds, const char* text, const char* file, int line) {
  if (holds) return;
  printf("%s:%d: failed: %s\n", file, line, text);
  exit(EXIT_FAILURE);
}

void check_text(const char* found, const char* wanted, bool is_whole, const char* file, int line) {
  if (is_whole ? strcmp(found, wanted) == 0 : strstr(found, wanted) != NULL) return;
  printf("%s:%d: wanted \"%s\", found \"%s\"\n", file, line, wanted, found);
  exit(EXIT_FAILURE);
}

void check_status(ferrule_status_t found, ferrule_status_t wanted, const char* file, int line) {
  check_text(ferrule_status_name(found), ferrule_status_name(wanted), true, file, line);
}

ferrule_bytes_t file_of(const char* name, const char* suffix) {
  static uint8_t room[1 << 20];
  static size_t used;
  char path[100];
  snprintf(path, sizeof path, "%s.%s", name, suffix);
  FILE* const file = fopen(path, "rb");
  check(file != NULL, path, __FILE__, __LINE__);
  const ferrule_bytes_t bytes = {room + used, fread(room + used, 1, sizeof room - used, file)};
  CHECK(feof(file));
  fclose(file);
  used += bytes.size;
  return bytes;
}

bool same(ferrule_bytes_t left, ferrule_bytes_t right) {
  return left.size == right.size &&
         (left.size == 0 || memcmp(left.data, right.data, left.size) == 0);
}

ferrule_bytes_t bytes_of(const char* text) { return ferrule_bytes(text, strlen(text)); }

ferrule_time_t host_time(void) { return time(NULL); }

ferrule_random_t* generator(void) {
  static ferrule_random_t shared;
  static bool is_set;
  if (!is_set) ferrule_random_init(&shared, &ferrule_board_entropy);
  is_set = true;
  return &shared;
}

int main(int argc, char** argv) {
  CHECK(argc == 2);
  setvbuf(stdout, NULL, _IOLBF, 0);
  char file[100];
  snprintf(file, sizeof file, "%s_test.c", argv[1]);
  size_t passed = 0;
  for (size_t i = 0; i < case_count; ++i) {
    if (strcmp(cases[i].file, file) != 0) continue;
    puts(cases[i].name);
    cases[i].run();
    ++passed;
  }
  CHECK(passed > 0);
  return 0;
}
