/* What the examples need of a PC. On a device, these come from its network stack, its flash and its
 * clock. Each ends the program with a message if it fails. */
#ifndef EXAMPLES_POSIX_H
#define EXAMPLES_POSIX_H

#include <ferrule/c/ferrule.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each returns a socket. */
int tcp_connect(const char* address, const char* port);
int udp_connect(const char* address, const char* port);
int tcp_listen(const char* address, const char* port);

/* The callbacks of a transport, whose context points to a socket. */
ptrdiff_t socket_send(void* context, const uint8_t* data, size_t size);
ptrdiff_t socket_receive(void* context, uint8_t* buffer, size_t size, uint32_t timeout);
uint32_t steady_milliseconds(void* context);

int64_t unix_time(void);

/* These take memory from the heap, which is never freed. */
ferrule_buffer_t read_file(const char* path);
/* A PEM or DER file as a bundle. Firmware has `ferrule cert embed` put one in flash. */
ferrule_bytes_t read_certificates(const char* path);

#ifdef __cplusplus
}
#endif

#endif
