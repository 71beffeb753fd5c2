/* Following a file that its writer replaces whole. */
#pragma once

#include "fabric-snmpd/store/run_dir.h"

#include <sys/stat.h>

struct mapped_file {
    struct run_path path;
    void *bytes;          /* NULL until a valid file has been seen */
    struct stat mapped;   /* the file that is mapped */
    struct stat examined; /* the file last looked at, valid or not */
    bool is_refused;      /* that file was not valid */
};

/* Points the owner into the bytes, or at nothing if they are NULL. False, with nothing changed, if they are
 * not valid. */
typedef bool file_adopter(void *owner, void *bytes, size_t size);

/*
 * Maps the file, or copies a small one, if it has changed. Returns 0, -EBADMSG for one that the owner
 * refused, or another negative errno. After an error the older file stays.
 */
int mapped_file_refresh(struct mapped_file *file, file_adopter *adopt, void *owner);

void mapped_file_free(struct mapped_file *file);
