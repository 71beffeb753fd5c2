/*
 * Reading the sysfs files that each sweep reads. Opening one costs several times as much as reading it, so
 * they are kept open. That holds no driver: when a device goes, sysfs cuts its open files off.
 *
 * An open file follows its device to a new name, or into a container. So call kept_files_close whenever a
 * path may have come to mean something else.
 */
#pragma once

#include "fabric-snmpd/util/sysfs.h"

/* Each takes a descriptor, and about a page of the kernel's memory. Any more are opened for each reading. */
enum { MOST_KEPT_FILES = 256 };

/* As sysfs_read. */
int kept_files_read(const char *folder, const char *file, char *text, size_t size);

/* As sysfs_read_u64. */
int kept_files_read_u64(const char *folder, const char *file, uint64_t *value);

void kept_files_close(void);
