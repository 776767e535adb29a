/* Cases and checks. The program runs in a folder of the files that api.bats made with OpenSSL. */
#ifndef TESTS_C_HARNESS_H
#define TESTS_C_HARNESS_H

#include <string.h>

#include "ferrule/c/ferrule.h"

#define TEST(name)                                                                               \
  static void name(void);                                                                        \
  __attribute__((constructor)) static void add_##name(void) { add_case(__FILE__, #name, name); } \
  static void name(void)

/* A failure ends the program. */
#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define GIVES(wanted, ...) check_status((__VA_ARGS__), ferrule_status_##wanted, __FILE__, __LINE__)
#define OK(...) GIVES(ok, __VA_ARGS__)
#define CHECK_TEXT(found, wanted) check_text(found, wanted, true, __FILE__, __LINE__)
#define CHECK_CONTAINS(found, part) check_text(found, part, false, __FILE__, __LINE__)

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

void add_case(const char* file, const char* name, void (*run)(void));
void check(bool holds, const char* text, const char* file, int line);
void check_status(ferrule_status_t found, ferrule_status_t wanted, const char* file, int line);
void check_text(const char* found, const char* wanted, bool is_whole, const char* file, int line);

/* The file NAME.SUFFIX. It lasts until the program ends. */
ferrule_bytes_t file_of(const char* name, const char* suffix);
bool same(ferrule_bytes_t left, ferrule_bytes_t right);
ferrule_bytes_t bytes_of(const char* text);

ferrule_time_t host_time(void);
ferrule_random_t* generator(void);
extern const ferrule_route_t any_route;

#endif
