#include "port_story.h"

#include "fabric-snmpd/link/link.h"
#include "fabric-snmpd/link/roce_settings.h"
#include "fabric-snmpd/util/clock.h"

#include <inttypes.h>
#include <stdio.h>

enum { HEADING_WIDTH = 12 };

/* Facts under a heading. One with no fact is left out. */
struct line {
    char text[4 * MESSAGE_SIZE];
};

static PRINTF_LIKE(2) void add(struct line *line, const char *format, ...)
{
    char fact[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(fact, sizeof fact, format, arguments);
    va_end(arguments);
    TEXT_APPEND(line->text, "%s%s", *line->text ? ", " : "", fact);
}

static void print(const char *heading, struct line *line)
{
    char lead[HEADING_WIDTH + 1];
    TEXT_FORMAT(lead, "%-*s", HEADING_WIDTH, heading);
    if (*line->text)
        print_wrapped(lead, HEADING_WIDTH, GRID_WIDTH, line->text);
    *line->text = '\0';
}

static bool read_cell(struct row_ref row, size_t column, struct value *value)
{
    return row.rows && rows_read(row.rows, row.position, column, row.now_ms, value);
}

/* A cell as words: a text, a label or a whole number. */
static void add_cell(struct line *line, struct row_ref row, size_t column, const char *before,
                     const char *after)
{
    struct value value;
    if (!read_cell(row, column, &value))
        return;
    if (value.column->labels)
        add(line, "%s%s%s", before, label_name(value.column->labels, value.number), after);
    else if (value.column->type != COLUMN_TEXT)
        add(line, "%s%" PRIu64 "%s", before, value.number, after);
    else if (*value.text)
        add(line, "%s%s%s", before, value.text, after);
}

static bool read_scaled(struct row_ref row, size_t column, double scale, double *number)
{
    struct value value;
    if (!read_cell(row, column, &value))
        return false;
    *number =
        (value.column->type == COLUMN_SIGNED ? (double)(int32_t)value.number : (double)value.number) * scale;
    return true;
}

static void add_scaled(struct line *line, struct row_ref row, size_t column, double scale, const char *before,
                       const char *after)
{
    double number;
    if (read_scaled(row, column, scale, &number))
        add(line, "%s%.4g%s", before, number, after);
}

/* Its `rows` are NULL if there is no such row. */
static struct row_ref row_of(struct view *view, const struct table *table, uint32_t index, uint32_t number)
{
    struct row_ref row = {view_rows(view, table), 0, view->now_ms};
    const uint32_t *key =
        table == &opa_port_stat_table ? (uint32_t[]){1, index, 1, number} : (uint32_t[]){index, number};
    if (!rows_find(row.rows, key, table->index_length, &row.position))
        row.rows = NULL;
    return row;
}

static void print_link(struct view *view, struct row_ref port, uint32_t index)
{
    struct line line = {""};
    add_cell(&line, port, FAB_PORT_TECHNOLOGY, "", "");
    add_cell(&line, port, FAB_PORT_STATE, "", "");
    if (number_at(port, FAB_PORT_ACTIVE_RATE))
        add_scaled(&line, port, FAB_PORT_ACTIVE_RATE, 1e-3, "", " Gb/s");
    add_cell(&line, port, FAB_PORT_WIDTH, "", "x");
    add_scaled(&line, port, FAB_PORT_EXPECTED_RATE, 1e-3, "expected ", " Gb/s");
    add_cell(&line, port, FAB_PORT_LID, "LID ", "");
    add_cell(&line, port, FAB_PORT_GUID, "GUID ", "");
    add_cell(&line, port, FAB_PORT_NETDEV, "netdev ", "");
    print("Link", &line);
    add_cell(&line, port, FAB_PORT_DOWN_REASON, "this end said ", "");
    add_cell(&line, port, FAB_PORT_FAR_DOWN_REASON, "the far end said ", "");
    print("Last down", &line);

    add_cell(&line, row_of(view, &if_x_table, index, 0), IF_ALIAS, "", "");
    if (!*line.text) {
        add_cell(&line, port, FAB_PORT_FAR_END, "", "");
        add_cell(&line, port, FAB_PORT_FAR_PORT, "port ", "");
        add_cell(&line, port, FAB_PORT_FAR_PORT_NAME, "port ", "");
    }
    add_cell(&line, port, FAB_PORT_FAR_KIND, "a ", "");
    add_cell(&line, port, FAB_PORT_FAR_GUID, "GUID ", "");
    uint64_t hearing = stored_at(port, FAB_PORT_LLDP);
    if (hearing == LLDP_CROWDED)
        add(&line, "not known, since several neighbours send LLDP");
    else if (hearing == LLDP_SILENT)
        add(&line,
            *line.text ? "not heard again since the link came up" : "not known, since no LLDP has come");
    print("Far end", &line);
}

static void print_settings(struct view *view, struct row_ref port, uint32_t index)
{
    struct row_ref qos = row_of(view, &qos_table, index, 0);
    struct roce_settings settings = {{0}};
    struct line line = {""};
    struct value value;
    if (read_cell(port, FAB_PORT_MTU, &value))
        settings.of[SETTING_MTU] = (uint32_t)value.number;
    if (read_cell(qos, QOS_PFC_PRIORITIES, &value))
        settings.of[SETTING_PFC] = PFC_IS_KNOWN | (uint32_t)value.number;
    if (read_cell(qos, QOS_TRUST, &value))
        settings.of[SETTING_TRUST] = (uint32_t)value.number;
    roce_settings_describe(settings, line.text, sizeof line.text);
    if (settings.of[SETTING_PFC])
        add_cell(&line, qos, QOS_SAMPLE_AGE, "read ", " s ago");
    print("Settings", &line);
}

static void add_limits(struct line *line, struct row_ref module, size_t high_alarm, double scale)
{
    double high, low;
    if (*line->text && read_scaled(module, high_alarm, scale, &high) &&
        read_scaled(module, high_alarm + 1, scale, &low))
        TEXT_APPEND(line->text, " (limits %.4g to %.4g)", low, high);
}

static void print_lanes(struct view *view, struct row_ref module, uint32_t index)
{
    static const struct {
        const char *heading, *unit;
        size_t column, high_alarm;
        double scale;
    } monitors[] = {{"Rx light", "dBm", LIGHT_RX_POWER, MODULE_RX_POWER_HIGH_ALARM, 1e-2},
                    {"Tx light", "dBm", LIGHT_TX_POWER, MODULE_TX_POWER_HIGH_ALARM, 1e-2},
                    {"Bias", "mA", LIGHT_BIAS, MODULE_BIAS_HIGH_ALARM, 1e-3}};
    for (size_t i = 0; i < COUNT_OF(monitors); i++) {
        struct line line = {""};
        double value;
        for (uint32_t lane = 1; read_scaled(row_of(view, &light_table, index, lane), monitors[i].column,
                                            monitors[i].scale, &value);
             lane++)
            add(&line, "%.2f", value);
        if (*line.text)
            TEXT_APPEND(line.text, " %s", monitors[i].unit);
        add_limits(&line, module, monitors[i].high_alarm, monitors[i].scale);
        print(monitors[i].heading, &line);
    }
}

static void print_module(struct view *view, uint32_t index)
{
    struct row_ref module = row_of(view, &module_table, index, 0);
    struct line line = {""};
    add_cell(&line, module, MODULE_VENDOR, "", "");
    add_cell(&line, module, MODULE_PART, "part ", "");
    add_cell(&line, module, MODULE_SERIAL, "serial ", "");
    add_cell(&line, module, MODULE_FORM, "", "");
    add_cell(&line, module, MODULE_MEDIUM, "", "");
    add_scaled(&line, module, MODULE_LENGTH, 1e-2, "", " m");
    if (*line.text)
        add_cell(&line, module, MODULE_SAMPLE_AGE, "read ", " s ago");
    print("Cable", &line);
    add_scaled(&line, module, MODULE_TEMPERATURE, 1e-3, "", " C");
    add_limits(&line, module, MODULE_TEMPERATURE_HIGH_ALARM, 1e-3);
    add_scaled(&line, module, MODULE_VOLTAGE, 1e-3, "", " V");
    print("Module", &line);
    print_lanes(view, module, index);
    add_cell(&line, module, MODULE_ALARM, "", "");
    print("Alarm", &line);
}

static void print_bit_errors(struct view *view, uint32_t index)
{
    struct row_ref bits = row_of(view, &bit_table, index, 0);
    struct line line = {""};
    struct value basis;
    double rate;
    const char *bound = read_cell(bits, BIT_BASIS, &basis) && basis.number == BASIS_BLOCKS ? "at least " : "";
    if (read_scaled(bits, BIT_RAW_RATE, 1e-12, &rate))
        add(&line, "raw %s%.2g", rate > 0 ? bound : "", rate);
    if (read_scaled(bits, BIT_EFFECTIVE_RATE, 1e-15, &rate))
        add(&line, "effective %s%.2g", rate > 0 ? bound : "", rate);
    add_cell(&line, bits, BIT_WINDOW, "over the last ", " s");
    print("Error rate", &line);
    add_cell(&line, bits, BIT_CORRECTED_COLUMN, "", " bits corrected");
    add_cell(&line, bits, BIT_ERRORS_LEFT_COLUMN, "", " errors left");
    add_cell(&line, bits, BIT_CORRECTED_BLOCKS_COLUMN, "", " blocks corrected");
    add_cell(&line, bits, BIT_UNCORRECTABLE_BLOCKS_COLUMN, "", " blocks uncorrectable");
    print("FEC", &line);
    for (uint32_t lane = 1; lane <= 8; lane++)
        add_cell(&line, row_of(view, &lane_table, index, lane), LANE_ERRORS_COLUMN, "", "");
    print("By lane", &line);
}

/* Most priorities have never been paused. */
static void print_pauses(struct view *view, uint32_t index)
{
    const char *heading = "Pauses";
    for (uint32_t priority = 0; priority <= WHOLE_LINK; priority++) {
        struct row_ref row = row_of(view, &pause_table, index, priority);
        struct line line = {"the whole link"};
        struct value value;
        bool has_any = false;
        for (size_t column = PAUSE_FRAMES_IN_COLUMN; column <= PAUSE_TIME_OUT_COLUMN; column++)
            has_any |= read_cell(row, column, &value) && value.number;
        if (!has_any)
            continue;
        if (priority < WHOLE_LINK)
            TEXT_FORMAT(line.text, "priority %u", priority);
        add_scaled(&line, row, PAUSE_SHARE_IN, 1e-2, "paused ", "% of the time");
        add_scaled(&line, row, PAUSE_SHARE_OUT, 1e-2, "pausing ", "%");
        add_cell(&line, row, PAUSE_FRAMES_IN_COLUMN, "", " frames in");
        add_cell(&line, row, PAUSE_FRAMES_OUT_COLUMN, "", " out");
        print(heading, &line);
        heading = "";
    }
}

static void add_pcie_mode(struct line *line, struct row_ref adapter, size_t speed_column, const char *before)
{
    double gts, lanes;
    if (read_scaled(adapter, speed_column, 1e-3, &gts) && read_scaled(adapter, speed_column + 1, 1, &lanes))
        add(line, "%s%g GT/s x%g", before, gts, lanes);
}

static void print_adapter(struct view *view, struct row_ref port, uint32_t index)
{
    struct row_ref adapter = row_of(view, &adapter_table, view->context ? 1 : index, 0);
    struct line line = {""};
    add_cell(&line, adapter, ADAPTER_MODEL, "", "");
    add_cell(&line, adapter, ADAPTER_PART, "part ", "");
    add_cell(&line, adapter, ADAPTER_SERIAL, "serial ", "");
    add_scaled(&line, adapter, ADAPTER_TEMPERATURE, 1e-3, "", " C");
    print(view->context ? "Switch" : "Adapter", &line);
    add_cell(&line, adapter, ADAPTER_FIRMWARE, "", "");
    add_cell(&line, adapter, ADAPTER_BOARD, "board ", "");
    add_cell(&line, port, FAB_PORT_DRIVER, "driver ", "");
    print("Firmware", &line);
    add_cell(&line, port, FAB_PORT_PCI_ADDRESS, "", "");
    add_cell(&line, adapter, ADAPTER_NUMA_NODE, "NUMA node ", "");
    add_pcie_mode(&line, adapter, ADAPTER_PCIE_SPEED, "");
    add_pcie_mode(&line, adapter, ADAPTER_PCIE_BEST_SPEED, "at best ");
    if (adapter.rows &&
        (number_at(adapter, ADAPTER_PCIE_CARD_SPEED) != number_at(adapter, ADAPTER_PCIE_BEST_SPEED) ||
         number_at(adapter, ADAPTER_PCIE_CARD_WIDTH) != number_at(adapter, ADAPTER_PCIE_BEST_WIDTH)))
        add_pcie_mode(&line, adapter, ADAPTER_PCIE_CARD_SPEED, "the card can do ");
    print("PCIe", &line);
    add_cell(&line, adapter, AER_CORRECTABLE_COLUMN, "", " correctable");
    add_cell(&line, adapter, AER_NON_FATAL_COLUMN, "", " non-fatal");
    add_cell(&line, adapter, AER_FATAL_COLUMN, "", " fatal");
    print("PCIe errors", &line);
}

/* Also of a column that is not served. 0 if it is absent or stale. */
static uint64_t count_at(struct row_ref row, size_t column)
{
    return row.rows && row.now_ms < rows_expiry(row.rows, row.position, FRESH_COUNTERS)
               ? stored_at(row, column)
               : 0;
}

/* The noun gets an "s" unless there is one. Returns whether there is any. */
static bool add_count(struct line *line, uint64_t count, const char *noun, const char *after)
{
    if (count)
        add(line, "%" PRIu64 " %s%s%s", count, noun, count == 1 ? "" : "s", after);
    return count;
}

static void print_traffic(struct view *view, struct row_ref port, uint32_t index)
{
    struct line line = {""};
    double gbps;
    if (read_scaled(port, FAB_PORT_IN_THROUGHPUT, 1e-6, &gbps))
        add(&line, "%.2f Gb/s in", gbps);
    if (read_scaled(port, FAB_PORT_OUT_THROUGHPUT, 1e-6, &gbps))
        add(&line, "%.2f Gb/s out", gbps);
    print("Traffic", &line);
    double percent;
    if (read_scaled(port, FAB_PORT_WAIT_SHARE, 0.01, &percent))
        add(&line, "%.1f%% of the time", percent);
    else
        add_cell(&line, port, FAB_PORT_WAIT_RATE, "", " ticks a second");
    uint32_t number = view->context ? index : (uint32_t)stored_at(port, FAB_PORT_NUMBER);
    add_cell(&line, row_of(view, &opa_port_stat_table, index, number), PORT_XMIT_WAIT_COLUMN, "",
             " ticks in all");
    print("Send wait", &line);
}

/* Returns whether anything has been lost, sent again or left uncounted. */
static bool print_losses(struct view *view, struct row_ref port, uint32_t index)
{
    // clang-format off
    static const struct {
        size_t column;
        const char *noun, *after;
        bool is_congestion; /* which loses nothing */
    } roce_counters[] = {
        {ROCE_RETRANSMISSIONS_COLUMN, "retransmission", .after = ""},
        {ROCE_ACK_TIMEOUTS_COLUMN, "ACK timeout", .after = ""},
        {ROCE_RETRIES_EXCEEDED_COLUMN, "time", .after = " out of retries"},
        {ROCE_OUT_OF_SEQUENCE_COLUMN, "packet", .after = " out of sequence"},
        {ROCE_SEQUENCE_NAKS_COLUMN, "sequence NAK", .after = ""},
        {ROCE_DUPLICATE_REQUESTS_COLUMN, "duplicate request", .after = ""},
        {ROCE_OUT_OF_BUFFER_COLUMN, "drop", .after = " for want of a buffer"},
        {ROCE_RNR_NAKS_COLUMN, "RNR NAK", .after = ""},
        {ROCE_REQUESTER_CQE_ERRORS_COLUMN, "failed request", .after = ""},
        {ROCE_RESPONDER_CQE_ERRORS_COLUMN, "failed response", .after = ""},
        {ROCE_ECN_MARKED_COLUMN, "packet", " marked by ECN", .is_congestion = true},
        {ROCE_CNPS_SENT_COLUMN, "CNP", " sent", .is_congestion = true},
        {ROCE_CNPS_RECEIVED_COLUMN, "CNP", " received", .is_congestion = true},
    };
    // clang-format on
    struct line line = {""}, congestion = {""};
    struct row_ref roce = row_of(view, &fab_roce_table, index, 0);
    for (size_t i = 0; i < COUNT_OF(roce_counters); i++)
        add_count(roce_counters[i].is_congestion ? &congestion : &line,
                  count_at(roce, roce_counters[i].column), roce_counters[i].noun, roce_counters[i].after);
    bool has_any = *line.text;
    print("Congestion", &congestion);
    print("RoCE", &line);
    has_any |= add_count(&line, count_at(port, FAB_PORT_IN_DISCARDS), "packet", " in");
    has_any |= add_count(&line, count_at(port, FAB_PORT_OUT_DISCARDS), "packet", " out");
    print("Discarded", &line);
    add_cell(&line, port, FAB_PORT_FULL_COUNTERS, "", "");
    char full[MESSAGE_SIZE];
    rows_stored_text(port.rows, port.position, FAB_PORT_HOST_FULL_COUNTERS, full, sizeof full);
    if (*full)
        add(&line, "%s at the host's end", full);
    has_any |= *line.text != '\0';
    print("Full", &line);
    return has_any;
}

static void print_events(struct view *view, struct row_ref port, uint32_t index, bool has_losses)
{
    struct line line = {""};
    for (const struct watch_traits *watch = watch_traits; watch < watch_traits + WATCH_COUNT; watch++) {
        uint64_t count = number_at(port, watch->column);
        if (count && count != ABSENT)
            add(&line, "%" PRIu64 " %s in the last %s", count, count == 1 ? watch->one : watch->many,
                history_window_name(watch));
    }
    bool is_clean = !has_losses && !number_at(port, FAB_PORT_ERRORS) && !count_at(port, FAB_PORT_HOST_ERRORS);
    if (!*line.text && !number_at(port, FAB_PORT_RECENT_LINK_DOWNS))
        add(&line, "no link-down%s", is_clean ? " and no error" : "");
    struct value changed;
    if (read_cell(row_of(view, &if_table, index, 0), IF_LAST_CHANGE, &changed) && changed.number)
        add(&line, "last went %s %s ago", number_at(port, FAB_PORT_STATE) == LINK_ACTIVE ? "up" : "down",
            short_duration(view->now_ms - (int64_t)changed.number).text);
    print("Recently", &line);
}

static void add_tally(struct line *line, struct row_ref port, size_t start_column, uint64_t total)
{
    struct tally tally = {(uint32_t)count_at(port, start_column), (uint32_t)count_at(port, start_column + 1)};
    struct short_duration age = short_duration(port.now_ms - tally_start_ms(tally));
    uint64_t errors = MIN(tally.errors, total);
    if (!tally.start || tally.errors == UINT32_MAX)
        add(line, "%" PRIu64 " error%s in all%s", total, total == 1 ? "" : "s",
            tally.start ? ", and billions on the present link" : "");
    else if (tally_starts_at_link_up(tally))
        add(line, "%" PRIu64 " error%s since the link came up %s ago; %" PRIu64 " before", errors,
            errors == 1 ? "" : "s", age.text, total - errors);
    else
        add(line, "%" PRIu64 " error%s in the last %s; %" PRIu64 " before", errors, errors == 1 ? "" : "s",
            age.text, total - errors);
}

static struct line describe_wire(struct row_ref port)
{
    struct line line = {""};
    char full[MESSAGE_SIZE];
    TEXT_AT(full, port, FAB_PORT_FULL_COUNTERS);
    if (number_at(port, FAB_PORT_ERRORS) != ABSENT)
        add_tally(&line, port, FAB_PORT_TALLY_START, number_at(port, FAB_PORT_ERRORS));
    if (*full)
        add(&line, *line.text ? "not counting what is full" : "not known, while a counter is full");
    return line;
}

static void print_errors(struct row_ref port)
{
    struct line line = describe_wire(port);
    print("Wire", &line);
    if (count_at(port, FAB_PORT_HOST_ERRORS))
        add_tally(&line, port, FAB_PORT_HOST_TALLY_START, count_at(port, FAB_PORT_HOST_ERRORS));
    print("Host's end", &line);
}

/* Of a cable between two watched switches. Each line is empty if there is nothing wrong to tell. */
struct other_end {
    struct line verdict, errors;
};

static struct other_end read_other_end(const struct graph *graph, const struct graph_end *end)
{
    struct other_end other = {{""}, {""}};
    const struct graph_end *peer = graph_peer(end);
    if (!peer)
        return other;
    if (peer->sw->reach == REACH_DEAD) {
        add(&other.verdict, "%s is down: its switch does not answer", graph_end_name(peer).text);
        return other;
    }
    struct row_ref row = graph_row(graph, peer);
    struct reason_parts reason = view_port_reason(graph->view, row.rows, row.position);
    char full[MESSAGE_SIZE];
    TEXT_AT(full, row, FAB_PORT_FULL_COUNTERS);
    if (peer->health > HEALTH_UNUSED)
        add(&other.verdict, "%s is %s: %s%s", graph_end_name(peer).text, health_name(peer->health),
            reason.statement, reason.remarks);
    if (*full || count_at(row, FAB_PORT_ERRORS))
        other.errors = describe_wire(row);
    return other;
}

static void print_story(struct view *view, struct row_ref port, const char *owner, bool has_far_errors)
{
    char name[PORT_NAME_SIZE], reason[MESSAGE_SIZE];
    uint32_t index = rows_at(port.rows, port.position)->index[0];
    TEXT_AT(name, port, view->context ? FAB_PORT_LABEL : FAB_PORT_NAME);
    TEXT_AT(reason, port, FAB_PORT_HEALTH_REASON);
    printf("%s %s is %s: %s\n\n", owner, name,
           health_name(rows_number(port.rows, port.position, FAB_PORT_HEALTH, port.now_ms, HEALTH_UNKNOWN)),
           reason);
    print_link(view, port, index);
    if (!view->context)
        print_settings(view, port, index);
    print_module(view, index);
    print_bit_errors(view, index);
    print_pauses(view, index);
    print_adapter(view, port, index);
    print_traffic(view, port, index);
    bool has_losses = print_losses(view, port, index);
    print_events(view, port, index, has_losses || has_far_errors);
    print_errors(port);
}

void port_story_print_own(struct view *view, struct row_ref port, const char *host)
{
    print_story(view, port, host, false);
}

void port_story_print_end(const struct graph *graph, const struct graph_end *end)
{
    /* The view holds one switch's rows at a time. */
    struct other_end other = read_other_end(graph, end);
    const char *second_heading = *other.verdict.text ? "" : "Other end";
    print_story(graph->view, graph_row(graph, end), end->sw->name, *other.errors.text);
    print("Other end", &other.verdict);
    print(second_heading, &other.errors);
}
