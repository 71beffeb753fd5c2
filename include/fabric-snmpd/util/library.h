/*
 * Shared libraries that are loaded only by the commands that use them. net-snmp and libsystemd bring some 20
 * others with them, and loading those would take most of the time of `status`.
 */
#pragma once

/* Loads it for good. If it cannot, it says why and ends the process. */
void library_load(const char *soname);

/* A function of a library that has been loaded. If there is none, it says so and ends the process. */
void *library_find(const char *name);

/* The function that a header declares under this name. At its first use, `load` is called to load it. */
#define LIBRARY_FUNCTION(load, name)                                                                         \
    ({                                                                                                       \
        static __typeof__(name) *found_function;                                                             \
        found_function ?: (load(), found_function = library_find(#name));                                    \
    })
