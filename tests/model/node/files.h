/*
 * A tree of files in memory, which stands in for /sys, /proc and /etc through the linker's --wrap. Any other
 * path goes to the real file system.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

struct file {
    char name[40];
    size_t name_length;
    char text[96];          /* a link's is its target, which is absolute */
    const uint64_t *number; /* if there is one, it is printed after the text, up to `limit` */
    uint64_t limit, inode;
    bool is_link, read_fails;
    struct file *first_child, *next;
};

/* Empties the tree, and returns its root. A file that is held open is found again by its path. */
struct file *files_reset(void);

/* Finds or adds a path below the folder. Links are not followed. */
struct file *files_add(struct file *folder, const char *format, ...) PRINTF_LIKE(2);

struct file *files_put(struct file *folder, const char *path, const char *format, ...) PRINTF_LIKE(3);
struct file *files_link(struct file *folder, const char *path, const char *format, ...) PRINTF_LIKE(3);

/* A descriptor that needs no closing. */
enum { FILES_NO_FD = 2000 };
