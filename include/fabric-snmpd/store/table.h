/* What a table is: an OID, an index and a list of typed columns. A group of scalars is a table with row 0. */
#pragma once

#include "fabric-snmpd/util/oid.h"

enum { TABLE_MAX_INDEX = 4, TABLE_MAX_COLUMNS = 192 };

enum column_type {
    COLUMN_INTEGER,
    COLUMN_SIGNED,    /* holds an int32_t as a uint32_t */
    COLUMN_GAUGE,     /* latches at 2^32-1 */
    COLUMN_COUNTER32, /* served modulo 2^32 */
    COLUMN_COUNTER64,
    COLUMN_TEXT,
    COLUMN_ADDRESS,   /* a MAC address or a GUID, as octets */
    COLUMN_TIMESTAMP, /* holds milliseconds since boot; served as the sysUpTime of that moment */
    COLUMN_AGE,       /* holds milliseconds since boot; served as a gauge of the seconds since then */
    COLUMN_UPTIME,    /* holds nothing; served as the timestamp of the present */
    COLUMN_OID,       /* holds arcs of 32 bits, as bytes */
};

/* A row's cells fall into groups, each of which goes stale by itself. Those of traffic are also paced. */
enum freshness { FRESH_ALWAYS, FRESH_STATE, FRESH_COUNTERS, FRESH_TRAFFIC, FRESH_DERIVED, FRESHNESS_COUNT };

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
    uint8_t counter;            /* the ID of the counter whose total fills it; 0 for none */
};

static inline bool column_has_bytes(const struct column *column)
{
    return column->type == COLUMN_TEXT || column->type == COLUMN_ADDRESS || column->type == COLUMN_OID;
}

struct table {
    const char *name; /* NULL for scalars */
    struct object_id entry;
    size_t index_length;
    const struct column *columns; /* indexed by column number */
    size_t column_count;
    unsigned writer; /* whose snapshot holds it */
};

/* The name of an enumeration's value, or NULL. */
const char *label_name(const struct label *labels, uint64_t number);

/* Continues a hash over all that decides how the table's rows are stored. */
uint64_t table_layout(uint64_t seed, const struct table *table);
