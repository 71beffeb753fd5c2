/*
 * What the words of a command name. Every command takes the same: a switch or a host by its name, its
 * description, a GUID or a LID; a switch's port, as "leaf3/23" or by its panel's label; a host's device; and
 * globs and host lists of these.
 */
#pragma once

#include "fabric-snmpd/mib/subnet_mib.h"
#include "fabric-snmpd/util/name_list.h"
#include "fabric-snmpd/util/panel.h"

/* A switch, or one port of a host. Its texts are only lent, and what is not known is "" or 0. */
struct directory_entry {
    const char *name, *description; /* a host's name is "gpu17 mlx5_1" */
    uint64_t guid, port_guid;
    uint16_t lid;
    uint8_t port; /* a host's own number; the last of a switch */
    bool is_switch;
    enum panel panel;

    bool is_named;     /* as a whole */
    uint64_t ports[4]; /* a bit for each of a switch's that is named by itself */
};

static inline bool directory_has_port(const struct directory_entry *entry, unsigned port)
{
    return entry->is_named || entry->ports[port / 64 % 4] >> port % 64 & 1;
}

/* How the words have fared. */
struct naming {
    const char *word;        /* the first that is wrong, or the first if none names anything; else NULL */
    const char *problem;     /* with that word, if it is wrong; else NULL */
    struct name_set missing; /* the names that name nothing, while others do */
};

/* Makes the entries quick to look up. They are only lent. */
struct directory *directory_open(struct directory_entry *entries, size_t count);
void directory_close(struct directory *directory);

/* Marks the entries that the words name. The caller frees `missing`. */
struct naming directory_mark(struct directory *directory, char *const *words, size_t word_count);
