#ifndef SECURE_ELEMENT_DRIVER_H
#define SECURE_ELEMENT_DRIVER_H

#include <ferrule/c/device.h>

/* For ferrule_device_attach(). A key's `slot` is the chip's. */
extern const ferrule_device_t secure_element;

#endif
