/* An Ethernet port's RoCE counters, under each driver's names in hw_counters. */
#pragma once

#include "source.h"

extern const struct source roce_source;
