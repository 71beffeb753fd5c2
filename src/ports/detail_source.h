/* A port's bit errors and pauses, from its driver or from nicctl. */
#pragma once

#include "source.h"

extern const struct source detail_source;
