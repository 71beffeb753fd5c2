/* A file with a line for each GUID: infiniband-diags' node name map, or opensm's guid2mkey or neighbors. */
#pragma once

#include "fabric-snmpd/util/log.h"

#include <sys/stat.h>

enum { GUID_FILE_MOST_BYTES = 16 << 20 };

enum guid_file_kind { GUID_FILE_NAMES, GUID_FILE_KEYS, GUID_FILE_CABLES };

struct guid_entry {
    uint64_t guid;
    uint64_t key;     /* in a file of keys; in one of cables, the port GUID at the far end */
    const char *name; /* in a file of names: printable, and at most 64 characters */
    uint32_t line;
    uint8_t port; /* in a file of cables */
};

/* With its kind and its path set, and all else zero, it is empty. */
struct guid_file {
    enum guid_file_kind kind;
    const char *path;           /* NULL for none */
    bool is_quiet;              /* another process logs its troubles */
    struct guid_entry *entries; /* in the order of their GUIDs */
    size_t count;
    char *text;
    char bad_lines[MESSAGE_SIZE]; /* their numbers, and never their text; "" if there are none */
    struct fault fault;           /* why it cannot be read. The older entries then stay. */
    struct stat read;
};

/* Replaces the entries. It takes over the text, which is on the heap and has room for one byte more. */
void guid_file_parse(struct guid_file *file, char *text, size_t size);

/* Reads the file if it has changed, and logs any trouble. Returns whether it did. */
bool guid_file_refresh(struct guid_file *file);

/* Of two lines for one GUID the first counts, as in infiniband-diags. NULL if there is none. */
const struct guid_entry *guid_file_find_port(const struct guid_file *file, uint64_t guid, uint8_t port);

static inline const struct guid_entry *guid_file_find(const struct guid_file *file, uint64_t guid)
{
    return guid_file_find_port(file, guid, 0);
}

void guid_file_free(struct guid_file *file);
