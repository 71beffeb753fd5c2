/* What the model's nodes answer. Each turns a request into its reply, and returns the MAD's status. */
#pragma once

#include "fabric.h"

enum { UNSUPPORTED = 0x0c, BAD_VALUE = 0x1c };

/* `entry` is the port by which the request has come in. */
unsigned infiniband_answer(uint8_t *mad, const struct model_port *entry);
unsigned omni_path_answer(uint8_t *mad, const struct model_port *entry, size_t *size);
