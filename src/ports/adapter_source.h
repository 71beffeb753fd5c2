/* A port's card: what it is, its temperature, its PCIe links and their errors. */
#pragma once

#include "source.h"

extern const struct source adapter_source;
