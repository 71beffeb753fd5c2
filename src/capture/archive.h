/* Writing a capture's .tar.gz. */
#pragma once

#include "manifest.h"

/* `folder` is empty, and the caller's to remove. False, with `error` saying why, if `path` was not written.
 */
bool archive_write(const char *path, const char *folder, json_object *manifest, const struct records *records,
                   char *error, size_t size);
