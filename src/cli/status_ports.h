/* `status` with words, which name ports of the node or of a watched switch. */
#pragma once

#include "report.h"

/* Returns the exit status, which is that of the worst port. */
int status_ports_run(struct view *view, const struct settings *settings, char *const *words, size_t count);
