/* The data sheet of an imaginary secure element on I2C. It holds P-256 keys, and never gives one
 * out. Write it a command; it then refuses reads until its answer is ready. */
#ifndef SECURE_ELEMENT_CHIP_H
#define SECURE_ELEMENT_CHIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A command is one of these bytes, a key's slot, and for CHIP_SIGN a digest of 32 bytes. A new one
 * ends the last. */
enum { CHIP_ABORT, CHIP_PUBLIC_KEY, CHIP_SIGN };
/* An answer is one of these bytes, and 64 more: x and y, or r and s. */
enum { CHIP_OK, CHIP_EMPTY_SLOT, CHIP_BAD_COMMAND };
enum { CHIP_DIGEST_SIZE = 32, CHIP_RESULT_SIZE = 64, CHIP_LONGEST_MILLISECONDS = 500 };

/* False if the chip does not acknowledge. */
bool i2c_write(const uint8_t* data, size_t size);
bool i2c_read(uint8_t* data, size_t size);

/* Only for chip.c, which stands in for it on a PC: the PEM file that has the key of slot 0. */
extern const char* chip_key_file;

#endif
