#include "fabric-snmpd/link/link_rows.h"

#include "sums.h"

#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/util/clock.h"

#include <string.h>

struct draft link_rows_begin(const struct link_rows *rows, const struct table *table)
{
    const struct link *link = rows->link;
    const uint32_t opa_index[] = {1, rows->label->index, 1, rows->label->number};
    struct draft row = rows_add(snapshot_rows(rows->snapshot, table),
                                table == &opa_port_stat_table ? opa_index : &rows->label->index);
    bool is_gone = link->missing_since_ms && !link->is_lent;
    draft_set_expiry(row, FRESH_STATE, is_gone ? rows->expires_ms : link->status_expires_ms);
    /* A port that was down and can no longer be read is down, even if its collector is what has failed. */
    draft_set_expiry(row, FRESH_DERIVED, rows->verdict->health >= HEALTH_DOWN ? NEVER_MS : rows->expires_ms);
    /* OPA-STAT-MIB counts flits of 8 octets, InfiniBand words of 4. */
    totals_fill_row(&link->totals, row, link->technology == TECHNOLOGY_INFINIBAND ? 2 : 1);
    return row;
}

void link_rows_set_guid(struct draft row, size_t column, uint64_t guid)
{
    char text[GUID_TEXT_SIZE];
#pragma GCC unroll 20
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = (char)(i % 5 == 4 ? ':' : "0123456789abcdef"[guid >> (60 - 4 * (i - i / 5)) & 15]);
    if (guid)
        draft_set_bytes(row, column, text, sizeof text);
}

static void set_counter_facts(struct draft row, const struct link *link)
{
    static const uint8_t served_as[SOURCE_COUNT] = {
        [SOURCE_WIDE_MAD] = FROM_MAD,    [SOURCE_NARROW_MAD] = FROM_MAD, [SOURCE_SYSFS] = FROM_SYSFS,
        [SOURCE_ETHTOOL] = FROM_ETHTOOL, [SOURCE_NICCTL] = FROM_NICCTL,
    };
    draft_set(row, FAB_PORT_COUNTER_SOURCE, served_as[link->totals.source] ?: FROM_NOWHERE);
    draft_set_known(row, FAB_PORT_SAMPLE_AGE, (uint64_t)totals_sampling(&link->totals).read_ms);
    draft_set(row, FAB_PORT_DISCONTINUITY, (uint64_t)link->discontinuity_ms);
    char full[MESSAGE_SIZE];
    totals_list_full(&link->totals, full, sizeof full);
    draft_set_text(row, FAB_PORT_FULL_COUNTERS, full);
    for (enum way way = WAY_IN; way < WAY_COUNT; way++)
        if (link->has_throughput[way])
            draft_set(row, way == WAY_IN ? FAB_PORT_IN_THROUGHPUT : FAB_PORT_OUT_THROUGHPUT,
                      link->throughput_kbps[way]);
    if (link->wait_share != NO_SHARE && link->status.state == LINK_ACTIVE)
        draft_set(row, FAB_PORT_WAIT_SHARE, link->wait_share);
}

/* The tally's errors are in the column after its start. */
static void set_tally(struct draft row, size_t start_column, const struct link *link)
{
    if (link->status.state != LINK_ACTIVE)
        return;
    draft_set_known(row, start_column, link->tally.start);
    draft_set_known(row, start_column + 1, link->tally.errors);
}

static void set_host_errors(struct draft row, const struct link *host)
{
    uint64_t errors[PACED_SAMPLES];
    if (sums_all_errors(&host->totals, host->technology, errors) && *errors) {
        draft_set(row, FAB_PORT_HOST_ERRORS, *errors);
        set_tally(row, FAB_PORT_HOST_TALLY_START, host);
    }
    char full[MESSAGE_SIZE];
    totals_list_full(&host->totals, full, sizeof full);
    draft_set_known_text(row, FAB_PORT_HOST_FULL_COUNTERS, full);
}

/* A link that has never had an error or a discard, as most have not, pays only for fabPortErrors. */
static void set_losses(struct draft row, const struct link_rows *rows)
{
    const struct link *link = rows->link, *host = rows->host_end;
    uint64_t samples[PACED_SAMPLES];
    if (sums_all_errors(&link->totals, link->technology, samples)) {
        draft_set_samples(row, FAB_PORT_ERRORS, samples);
        if (*samples)
            set_tally(row, FAB_PORT_TALLY_START, link);
    }
    if (host && rows->now_ms < host->totals.events.expires_ms)
        set_host_errors(row, host);
    for (enum way way = WAY_IN; way < WAY_COUNT; way++)
        if (sums_measure(&link->totals, link->technology, MEASURE_DISCARDS, way, samples))
            draft_set_known(row, way == WAY_IN ? FAB_PORT_IN_DISCARDS : FAB_PORT_OUT_DISCARDS, *samples);
}

static void set_recent(struct draft row, const struct link *link, int64_t now_ms)
{
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        const struct watch_traits *traits = &watch_traits[watch];
        /* Link-downs are also seen in the state, so they need no counter. */
        bool is_known = traits->counter == PORT_LINK_DOWNED ? !totals_is_full(&link->totals, traits->counter)
                                                            : totals_serves(&link->totals, traits->counter);
        if (traits->column && is_known && link->technology != traits->not_on)
            draft_set(row, traits->column, history_count(&link->history, watch, now_ms));
    }
}

static void set_verdict(struct draft row, const struct link_rows *rows)
{
    const struct verdict *verdict = rows->verdict;
    char causes[MESSAGE_SIZE];
    verdict_list_causes(verdict, causes, sizeof causes);
    draft_set(row, FAB_PORT_HEALTH, verdict->health);
    reason_set_cells(rows->reason, row, FAB_PORT_HEALTH_REASON, FAB_PORT_REASON_PARTS);
    draft_set(row, FAB_PORT_CAUSE, verdict_cause(verdict));
    draft_set_text(row, FAB_PORT_CAUSES, causes);
    enum health alert_health = rows->label->alert_health ?: verdict->health;
    draft_set(row, FAB_PORT_ALERTS, alert_health == verdict->health ? TRUTH_TRUE : TRUTH_FALSE);
    draft_set(row, FAB_PORT_ALERT_HEALTH, alert_health);
    if (verdict->findings->since_ms)
        draft_set(row, FAB_PORT_SINCE,
                  (uint64_t)MAX(0, rows->boot_unix_ms + verdict->findings->since_ms) / SECOND_MS);
}

/* A host's port mostly has its node's GUID and its description's name, which are then not stored twice. */
static void set_far_end(struct draft row, const struct port_label *label)
{
    const struct far_end *far = label->far;
    draft_set_text(row, FAB_PORT_FAR_END, label->far_name);
    draft_set_known(row, FAB_PORT_FAR_KIND, far->kind);
    if (label->far_port_name) {
        draft_set_text(row, FAB_PORT_FAR_PORT_NAME, label->far_port_name);
        return;
    }
    link_rows_set_guid(row, FAB_PORT_FAR_GUID, far->guid);
    draft_set(row, FAB_PORT_FAR_NODE, far->guid);
    draft_set(row, FAB_PORT_FAR_PORT, far->port);
    if (!label->end || far->kind == NODE_SWITCH)
        return;
    draft_set_known(row, FAB_PORT_FAR_LID, label->far_lid);
    draft_set_known(row, FAB_PORT_FAR_PORT_GUID, far->port_guid == far->guid ? 0 : far->port_guid);
    if (strcmp(far->description, label->far_name) != 0)
        draft_set_known_text(row, FAB_PORT_FAR_DESCRIPTION, far->description);
}

static void add_fab_port(const struct link_rows *rows)
{
    const struct link *link = rows->link;
    const struct port_label *label = rows->label;
    const struct link_status *status = &link->status;
    struct draft row = link_rows_begin(rows, &fab_port_table);
    draft_set_text(row, FAB_PORT_NAME, label->name);
    set_verdict(row, rows);
    draft_set(row, FAB_PORT_TECHNOLOGY, link->technology);
    draft_set_known_text(row, FAB_PORT_DRIVER, label->driver);
    draft_set_known_text(row, FAB_PORT_FIRMWARE, label->firmware);
    draft_set_known_text(row, FAB_PORT_PCI_ADDRESS, label->pci_address);
    link_rows_set_guid(row, FAB_PORT_GUID, label->guid);
    draft_set_known(row, FAB_PORT_LID, status->lid);
    draft_set_known(row, FAB_PORT_SM_LID, status->sm_lid);
    draft_set_known_text(row, FAB_PORT_NETDEV, label->netdev);
    draft_set_known(row, FAB_PORT_NETDEV_IF_INDEX, link->missing_since_ms ? 0 : label->netdev_index);
    draft_set(row, FAB_PORT_STATE, status->state);
    bool is_named =
        label_name(fab_port_table.columns[FAB_PORT_PHYSICAL_STATE].labels, status->physical_state);
    draft_set(row, FAB_PORT_PHYSICAL_STATE, is_named ? status->physical_state : PHYSICAL_UNKNOWN);
    if (status->rate_mbps || status->state == LINK_DOWN)
        draft_set(row, FAB_PORT_ACTIVE_RATE, status->rate_mbps);
    draft_set_known(row, FAB_PORT_EXPECTED_RATE, rows->expected_mbps ?: link->memory.best_rate_mbps);
    draft_set_known(row, FAB_PORT_WIDTH, status->lanes);
    if (label->far)
        set_far_end(row, label);
    draft_set_known_text(row, FAB_PORT_LABEL, label->panel_name ?: "");
    draft_set_known(row, FAB_PORT_LINK_END, label->end);
    draft_set_known_text(row, FAB_PORT_DOWN_REASON, label->down_reason ?: "");
    draft_set_known_text(row, FAB_PORT_FAR_DOWN_REASON, label->far_down_reason ?: "");
    if (label->device) {
        draft_set_known_text(row, FAB_PORT_DEVICE, label->device);
        draft_set(row, FAB_PORT_NUMBER, label->number);
    }
    if (link->technology == TECHNOLOGY_ETHERNET && !link->missing_since_ms && *label->netdev)
        draft_set_known(row, FAB_PORT_MTU, label->mtu);
    draft_set_known(row, FAB_PORT_LLDP, label->lldp);
    if (label->has_own_cable)
        draft_set_known(row, FAB_PORT_CABLE_CHANGED, (uint64_t)link->changed_ms);
    if (label->wait_per_second)
        draft_set(row, FAB_PORT_WAIT_RATE, *label->wait_per_second);
    set_counter_facts(row, link);
    set_losses(row, rows);
    set_recent(row, link, rows->now_ms);
}

static void add_mellanox(const struct link_rows *rows)
{
    const struct link *link = rows->link;
    const struct link_status *status = &link->status;
    bool is_infiniband = link->technology == TECHNOLOGY_INFINIBAND;
    bool has_physical_state =
        is_infiniband && status->physical_state && status->physical_state <= PHYSICAL_TEST;
    struct draft row = link_rows_begin(rows, &mellanox_table);
    draft_set(row, MELLANOX_INDEX, rows->label->index);
    draft_set(row, MELLANOX_PHYSICAL_STATE,
              has_physical_state ? status->physical_state : MELLANOX_NOT_AVAILABLE);
    draft_set(row, MELLANOX_LOGICAL_STATE,
              is_infiniband && status->state ? status->state : MELLANOX_NOT_AVAILABLE);
    draft_set_known(row, MELLANOX_ADMIN_SPEED, link_admin_speed_mbps(link));
    draft_set_text(row, MELLANOX_SUBNET_NAME, "");
    draft_set(row, MELLANOX_LOCAL_IDENTIFIER, 0);
    if (is_infiniband) {
        link_rows_set_guid(row, MELLANOX_GUID, rows->label->guid);
        link_rows_set_guid(row, MELLANOX_SUBNET_PREFIX, rows->label->subnet_prefix);
    } else {
        draft_set_text(row, MELLANOX_GUID, "");
        draft_set_text(row, MELLANOX_SUBNET_PREFIX, "");
    }
}

void link_rows_add(const struct link_rows *rows)
{
    enum technology technology = rows->link->technology;
    add_fab_port(rows);
    if (technology != TECHNOLOGY_ETHERNET)
        draft_set(link_rows_begin(rows, &opa_port_stat_table), OPA_LINK_QUALITY, rows->link->quality);
    if (technology == TECHNOLOGY_INFINIBAND ||
        (technology == TECHNOLOGY_ETHERNET && rows->label->is_connectx))
        add_mellanox(rows);
}
