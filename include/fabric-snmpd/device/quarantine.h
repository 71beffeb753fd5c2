/*
 * Devices on which a ports collector has hung. Its successors leave such a device alone, so that the other
 * ports are read on time, and let a throwaway process try it until it answers again.
 */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Takes over from a predecessor, and quarantines the device that it was reading, if any. */
void quarantine_start(void);

bool quarantine_holds(const char *device);

/* Reads all that a sweep would read of a device. It is called in the throwaway process. */
typedef void quarantine_reader(const char *device, const struct settings *settings);

/* Starts the trials that are due at this sweep's time, and never waits for one. Returns whether a device has
 * been released. */
bool quarantine_review(int64_t tick_ms, quarantine_reader *read_device, const struct settings *settings);

/* Writes a message about a device that is held. False if there is none. */
bool quarantine_describe(char *text, size_t size);
