#include "status_json.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <json.h>
#include <stdio.h>
#include <string.h>

static json_object *value_to_json(const struct value *value)
{
    char text[3 * UINT8_MAX + 1] = "";
    switch (value->column->type) {
    case COLUMN_TEXT:
        return json_object_new_string(value->text);
    case COLUMN_ADDRESS:
        for (size_t i = 0; i < value->size; i++)
            text_format(text + strlen(text), sizeof ":00", "%s%02x", i ? ":" : "", (uint8_t)value->text[i]);
        return json_object_new_string(text);
    case COLUMN_SIGNED:
        return json_object_new_int((int32_t)value->number);
    case COLUMN_TIMESTAMP:
        return json_object_new_uint64(value->number / 10);
    default:
        if (value->column->labels)
            return json_object_new_string(label_name(value->column->labels, value->number));
        return json_object_new_uint64(value->number);
    }
}

/* Prints the value, and frees it. */
static void print_json(json_object *value)
{
    fputs(json_object_to_json_string_ext(allocated(value), JSON_C_TO_STRING_NOSLASHESCAPE), stdout);
    json_object_put(value);
}

/* Each row is printed by itself, so that memory does not grow with the number of QPs. */
static void print_cells(struct rows *rows, size_t position, int64_t now_ms, const char **separator,
                        const char *next_separator)
{
    for (size_t column = 0; column < rows->table->column_count; column++) {
        struct value value;
        if (rows_read(rows, position, column, now_ms, &value)) {
            printf("%s\"%s\": ", *separator, value.column->name);
            print_json(value_to_json(&value));
            *separator = next_separator;
        }
    }
}

/* With a `port` of 0 it prints every row; else those whose index has that one. */
static void print_table(struct rows *rows, int64_t now_ms, uint32_t port)
{
    size_t count = 0;
    printf("\"%s\": [", rows->table->name);
    for (size_t position = 0; position < rows->summary.count; position++) {
        if (port && rows_at(rows, position)->index[rows->table == &opa_port_stat_table] != port)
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

void status_json_print_tables(struct view *view, const struct table *const *tables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",\n  " : "{\n  ", stdout);
        print_table(view_rows(view, tables[i]), view->now_ms, 0);
    }
    puts("\n}");
}

void status_json_print_port(struct view *view, uint32_t index)
{
    static const struct table *const tables[] = {
        &fab_port_table, &if_table,     &if_x_table,     &opa_port_stat_table, &mellanox_table,
        &adapter_table,  &module_table, &light_table,    &bit_table,           &lane_table,
        &pause_table,    &vl_table,     &fab_roce_table, &amd_port_table};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        fputs(i ? ",\n  " : "{\n  ", stdout);
        print_table(view_rows(view, tables[i]), view->now_ms,
                    view->context && tables[i] == &adapter_table ? 1 : index);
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
            print_table(rows, view->now_ms, 0);
            separator = between_keys;
        } else if (rows->summary.count) {
            print_cells(rows, 0, view->now_ms, &separator, between_keys);
        }
    }
    puts("\n}");
}

void status_json_print_text(const char *text)
{
    print_json(json_object_new_string(text));
}

void status_json_print_unknown(const char *reason)
{
    fputs("{\"fabHealth\": \"unknown\", \"fabHealthReason\": ", stdout);
    status_json_print_text(reason);
    puts("}");
}
