/* Writing a capture's .tar.gz. */
#pragma once

#include "manifest.h"

/* The members lie in $TMPDIR while tar runs, so the records must have been disguised. False, with `error`
 * saying why, if `path` was not written. */
bool archive_write(const char *path, json_object *manifest, const struct records *records, char *error,
                   size_t size);
