#include "fabric-snmpd/mib/tables.h"

#define COLUMN(constant, number, descriptor, kind, ...)                                                      \
    [number] = {descriptor, .type = COLUMN_##kind, __VA_ARGS__},
#define MORE(...) __VA_ARGS__
#define DEFINITION(variable, descriptor, table_writer, COLUMNS, index_length, ...)                           \
    static const struct column variable##_columns[] = {COLUMNS(COLUMN, MORE)};                               \
    _Static_assert(COUNT_OF(variable##_columns) <= TABLE_MAX_COLUMNS, "a column's number must fit a row");   \
    _Static_assert((index_length) <= TABLE_MAX_INDEX, "the index must fit a row");                           \
    const struct table variable = {descriptor,         OBJECT_ID(__VA_ARGS__),       index_length,           \
                                   variable##_columns, COUNT_OF(variable##_columns), table_writer};
#define ADDRESS(variable, ...) &(variable),

#define CAUSE_LABEL(constant, number, label) {constant, label},
const struct label cause_labels[] = {CAUSES(CAUSE_LABEL){0}};

TABLES(DEFINITION)

const struct table *const all_tables[TABLE_COUNT] = {TABLES(ADDRESS)};

_Static_assert(COUNT_OF(amd_port_table_columns) == AMD_FIRST_COUNTER + AMD_PORT_COUNTER_COUNT &&
                   COUNT_OF(amd_lif_table_columns) == AMD_FIRST_COUNTER + AMD_LIF_COUNTER_COUNT &&
                   COUNT_OF(amd_qp_table_columns) == AMD_FIRST_COUNTER + AMD_QP_VALUE_COUNT,
               "number nicctl's counters without a gap");

const struct schema *tables_schema(enum writer writer)
{
    static struct schema schemas[WRITER_COUNT];
    static const struct table *tables[WRITER_COUNT][TABLE_COUNT];
    struct schema *schema = &schemas[writer];
    if (schema->name)
        return schema;
    static const char *const names[WRITER_COUNT] = {
        [WRITER_SUMMARY] = "summary", [WRITER_AGENT] = "agent", [WRITER_SWITCH] = "switches"};
    static const struct table *const shared[] = {SHARED_WITH_SWITCHES};
    schema->name = writer < COLLECTOR_COUNT ? collector_traits[writer].name : names[writer];
    schema->tables = tables[writer];
    schema->shares_cells = writer == WRITER_SWITCH;
    for (size_t i = 0; i < COUNT_OF(shared) && writer == WRITER_SWITCH; i++)
        tables[writer][schema->table_count++] = shared[i];
    for (size_t i = 0; i < TABLE_COUNT; i++)
        if (all_tables[i]->writer == writer)
            tables[writer][schema->table_count++] = all_tables[i];
    if (writer == COLLECTOR_PORTS || writer == COLLECTOR_SUBNET)
        tables[writer][schema->table_count++] = &notice_table;
    return schema;
}
