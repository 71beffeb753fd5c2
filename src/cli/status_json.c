#include "status_json.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <inttypes.h>
#include <json.h>
#include <stdio.h>
#include <string.h>

static void print_quoted(const char *text)
{
    putchar('"');
    fputs(text, stdout);
    putchar('"');
}

void status_json_print_text(const char *text)
{
    const char *end = text;
    while (*end >= ' ' && *end != '"' && *end != '\\')
        end++;
    /* Few texts need an escape, and the others need no JSON object. */
    if (!*end) {
        print_quoted(text);
        return;
    }
    json_object *string = allocated(json_object_new_string(text));
    fputs(json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE), stdout);
    json_object_put(string);
}

static void print_value(const struct value *value)
{
    if (value->column->type == COLUMN_TEXT) {
        status_json_print_text(value->text);
    } else if (value->column->type == COLUMN_ADDRESS) {
        putchar('"');
        for (size_t i = 0; i < value->size; i++)
            printf("%s%02x", i ? ":" : "", (uint8_t)value->text[i]);
        putchar('"');
    } else if (value->column->type == COLUMN_SIGNED) {
        printf("%" PRId32, (int32_t)value->number);
    } else if (value->column->labels) {
        status_json_print_text(label_name(value->column->labels, value->number));
    } else {
        printf("%" PRIu64, value->column->type == COLUMN_TIMESTAMP ? value->number / 10 : value->number);
    }
}

/* Each row is printed by itself, so that memory does not grow with the number of QPs. */
static void print_cells(struct rows *rows, size_t position, int64_t now_ms, const char **separator,
                        const char *next_separator)
{
    for (size_t column = 0; column < rows->table->column_count; column++) {
        struct value value;
        if (rows_read(rows, position, column, now_ms, &value)) {
            fputs(*separator, stdout);
            print_quoted(value.column->name);
            fputs(": ", stdout);
            print_value(&value);
            *separator = next_separator;
        }
    }
}

static void print_table(struct rows *rows, int64_t now_ms, struct row_filter filter)
{
    size_t count = 0;
    printf("\"%s\": [", rows->table->name);
    for (size_t position = 0; position < rows->summary.count; position++) {
        /* The further roots are only listed for `links`. */
        if (rows->table == &congestion_table && rows_at(rows, position)->index[0] > MOST_SERVED_ROOTS)
            break;
        if (filter.keeps && !filter.keeps((struct row_ref){rows, position, now_ms}, filter.context))
            continue;
        char index[TABLE_MAX_INDEX * sizeof ".4294967295"];
        const char *separator = ", ";
        oid_format(rows_at(rows, position)->index, rows->table->index_length, index, sizeof index);
        printf("%s\n    {\"index\": \"%s\"", count++ ? "," : "", index + 1);
        print_cells(rows, position, now_ms, &separator, separator);
        putchar('}');
    }
    fputs(count ? "\n  ]" : "]", stdout);
}

void status_json_print_tables(struct view *view, const struct table *const *tables, size_t count,
                              struct row_filter filter)
{
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",\n  " : "{\n  ", stdout);
        print_table(view_rows(view, tables[i]), view->now_ms, filter);
    }
    puts("\n}");
}

static bool is_of_port(struct row_ref row, const void *index)
{
    return rows_at(row.rows, row.position)->index[row.rows->table == &opa_port_stat_table] ==
           *(const uint32_t *)index;
}

void status_json_print_port(struct view *view, uint32_t index)
{
    static const struct table *const tables[] = {
        &fab_port_table, &if_table,     &if_x_table,     &opa_port_stat_table, &mellanox_table,
        &adapter_table,  &module_table, &light_table,    &bit_table,           &lane_table,
        &pause_table,    &vl_table,     &fab_roce_table, &qos_table,           &amd_port_table};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        fputs(i ? ",\n  " : "{\n  ", stdout);
        print_table(view_rows(view, tables[i]), view->now_ms,
                    (struct row_filter){
                        is_of_port, &(uint32_t){view->context && tables[i] == &adapter_table ? 1 : index}});
    }
    puts("\n}");
}

void status_json_print(struct view *view)
{
    static const char between_keys[] = ",\n  ";
    const char *separator = "{\n  ";
    for (const struct table *const *table = all_tables; table < all_tables + TABLE_COUNT; table++) {
        if ((*table)->writer == WRITER_SWITCH)
            continue;
        struct rows *rows = view_rows(view, *table);
        if ((*table)->name) {
            fputs(separator, stdout);
            print_table(rows, view->now_ms, (struct row_filter){0});
            separator = between_keys;
        } else if (rows->summary.count) {
            print_cells(rows, 0, view->now_ms, &separator, between_keys);
        }
    }
    puts("\n}");
}

void status_json_print_unknown(const char *reason)
{
    fputs("{\"fabHealth\": \"unknown\", \"fabHealthReason\": ", stdout);
    status_json_print_text(reason);
    puts("}");
}
