#define _POSIX_C_SOURCE 200809L
#include "posix.h"

#include <errno.h>
#include <limits.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void give_up(const char* subject, const char* reason) {
  fprintf(stderr, "%s: %s\n", subject, reason);
  exit(EXIT_FAILURE);
}

static int start_listening(int descriptor, const struct sockaddr* address, socklen_t size) {
  const int yes = 1;
  if (setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0) return -1;
  return bind(descriptor, address, size) == 0 ? listen(descriptor, SOMAXCONN) : -1;
}

static int open_socket(const char* address, const char* port, int type,
                       int (*start)(int, const struct sockaddr*, socklen_t)) {
  const struct addrinfo hints = {.ai_socktype = type};
  struct addrinfo* found = NULL;
  const int error = getaddrinfo(address, port, &hints, &found);
  if (error != 0) give_up(address, gai_strerror(error));

  int descriptor = -1;
  for (const struct addrinfo* next = found; next != NULL && descriptor < 0; next = next->ai_next) {
    descriptor = socket(next->ai_family, next->ai_socktype, next->ai_protocol);
    if (descriptor >= 0 && start(descriptor, next->ai_addr, next->ai_addrlen) != 0) {
      close(descriptor);
      descriptor = -1;
    }
  }
  if (descriptor < 0) give_up(address, strerror(errno));
  freeaddrinfo(found);
  return descriptor;
}

int tcp_connect(const char* address, const char* port) {
  return open_socket(address, port, SOCK_STREAM, connect);
}

int udp_connect(const char* address, const char* port) {
  return open_socket(address, port, SOCK_DGRAM, connect);
}

int tcp_listen(const char* address, const char* port) {
  return open_socket(address, port, SOCK_STREAM, start_listening);
}

ptrdiff_t socket_send(void* context, const uint8_t* data, size_t size) {
  return send(*(const int*)context, data, size, MSG_NOSIGNAL);
}

ptrdiff_t socket_receive(void* context, uint8_t* buffer, size_t size, uint32_t timeout) {
  struct pollfd waiting = {.fd = *(const int*)context, .events = POLLIN};
  const int ready = poll(&waiting, 1, timeout > INT_MAX ? -1 : (int)timeout);
  if (ready == 0) return FERRULE_TIMED_OUT;
  return ready < 0 ? -1 : recv(waiting.fd, buffer, size, 0);
}

uint32_t steady_milliseconds(void* context) {
  (void)context;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint32_t)now.tv_sec * 1000 + (uint32_t)(now.tv_nsec / 1000000);
}

int64_t unix_time(void) { return time(NULL); }

ferrule_buffer_t read_file(const char* path) {
  struct stat about = {0};
  FILE* const file = fopen(path, "rb");
  if (file == NULL || fstat(fileno(file), &about) != 0) give_up(path, strerror(errno));
  const size_t size = (size_t)about.st_size;
  void* const bytes = malloc(size + 1);
  if (bytes == NULL || fread(bytes, 1, size, file) != size) give_up(path, "it cannot be read");
  fclose(file);
  return ferrule_buffer(bytes, size);
}

ferrule_bytes_t read_certificates(const char* path) {
  const ferrule_buffer_t file = read_file(path);
  ferrule_bytes_t bundle;
  ferrule_failure_t failure;
  if (ferrule_certificates_read(ferrule_bytes(file.data, file.size), file, &bundle, &failure) !=
      FERRULE_OK) {
    char text[FERRULE_DESCRIPTION_SIZE];
    give_up(path, ferrule_failure_describe(&failure, text, sizeof text));
  }
  return bundle;
}
