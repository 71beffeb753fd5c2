/* The wire's counters that are files in sysfs: InfiniBand's, Omni-Path's or a software device's. */
#pragma once

#include "source.h"

extern const struct source sysfs_source;
