/* The library's version, for #if. The build and the packages read it from here. */
#ifndef FERRULE_BASE_VERSION_H
#define FERRULE_BASE_VERSION_H

#define FERRULE_VERSION_MAJOR 0
#define FERRULE_VERSION_MINOR 1
#define FERRULE_VERSION_PATCH 0

#endif
