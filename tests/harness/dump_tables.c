/* Prints each column of the C tables on a line: descriptor, OID, index length, type, key and labels. */
#include "fabric-snmpd/mib/tables.h"

#include <stdio.h>

int main(void)
{
    static const char *const types[] = {
        [COLUMN_INTEGER] = "Integer32",    [COLUMN_GAUGE] = "Gauge32",       [COLUMN_COUNTER32] = "Counter32",
        [COLUMN_COUNTER64] = "Counter64",  [COLUMN_TEXT] = "DisplayString",  [COLUMN_ADDRESS] = "MacAddress",
        [COLUMN_AGE] = "Gauge32",          [COLUMN_TIMESTAMP] = "TimeStamp", [COLUMN_UPTIME] = "TimeTicks",
        [COLUMN_OID] = "ObjectIdentifier", [COLUMN_SIGNED] = "Integer32",
    };
    for (const struct table *const *table = all_tables; table < all_tables + TABLE_COUNT; table++) {
        char entry[256];
        oid_format((*table)->entry.arcs, (*table)->entry.length, entry, sizeof entry);
        for (size_t number = 0; number < (*table)->column_count; number++) {
            const struct column *column = &(*table)->columns[number];
            if (!column->name)
                continue;
            printf("%s %s.%zu %zu %s %s", column->name, entry, number, (*table)->index_length,
                   types[column->type], column->key ?: "-");
            for (const struct label *label = column->labels; label && label->name; label++)
                printf(" %s=%u", label->name, label->number);
            putchar('\n');
        }
    }
    return 0;
}
