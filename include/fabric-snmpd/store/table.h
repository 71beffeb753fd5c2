/* What a table is: an OID, an index and a list of typed columns. A group of scalars is a table with row 0. */
#pragma once

#include "fabric-snmpd/util/base.h"

enum { OID_MAX_LENGTH = 128, TABLE_MAX_INDEX = 4, TABLE_MAX_COLUMNS = 192 };

struct object_id {
    size_t length;
    uint32_t arcs[OID_MAX_LENGTH];
};

#define OBJECT_ID(...)                                                                                       \
    {                                                                                                        \
        sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t),                                                \
        {                                                                                                    \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }

enum column_type {
    COLUMN_INTEGER,
    COLUMN_GAUGE,     /* latches at 2^32-1 */
    COLUMN_COUNTER32, /* served modulo 2^32 */
    COLUMN_COUNTER64,
    COLUMN_TEXT,
    COLUMN_ADDRESS,   /* a MAC address or a GUID, as octets */
    COLUMN_TIMESTAMP, /* holds milliseconds since boot; served as the sysUpTime of that moment */
    COLUMN_AGE,       /* holds milliseconds since boot; served as a gauge of the seconds since then */
};

/* A row's cells come from up to three sources, each of which goes stale by itself. */
enum freshness { FRESH_ALWAYS, FRESH_STATE, FRESH_COUNTERS, FRESH_DERIVED, FRESHNESS_COUNT };

struct label {
    uint32_t number;
    const char *name; /* NULL ends a list */
};

struct column {
    const char *name; /* the MIB's descriptor; NULL for a number that is not served */
    enum column_type type;
    enum freshness freshness;
    const char *when_stale;     /* the label or text that replaces a stale cell; NULL makes it absent */
    const struct label *labels; /* of an enumeration */
    const char *key;            /* nicctl's name for the value */
    uint8_t size;               /* the most bytes of a text or an address */
    uint8_t counter;            /* the enum port_counter that fills it, if any */
};

struct table {
    const char *name; /* NULL for scalars */
    struct object_id entry;
    size_t index_length;
    const struct column *columns; /* indexed by column number */
    size_t column_count;
};

#define TABLE_COLUMNS(array) .columns = (array), .column_count = COUNT_OF(array)

/* Orders two OIDs as a walk does. */
int oid_compare(const uint32_t *a, size_t a_length, const uint32_t *b, size_t b_length);

/* Whether `name` is `root` or lies below it. */
bool oid_is_under(const struct object_id *name, const struct object_id *root);

/* Writes ".1.3.6". */
void oid_format(const uint32_t *arcs, size_t length, char *text, size_t size);

/* The name of an enumeration's value, or NULL. */
const char *label_name(const struct label *labels, uint64_t number);

/* Continues a hash over all that decides how the table's rows are stored. */
uint64_t table_layout(uint64_t seed, const struct table *table);
