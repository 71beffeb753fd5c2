/* A port's bit errors and pauses, from its driver's statistics or from nicctl. */
#include "nicctl_source.h"

#include "fabric-snmpd/device/ethtool_netlink.h"

#include <errno.h>
#include <string.h>

/* What the driver lacks is not asked for again on the same link. */
struct lacks {
    int64_t link_changed_ms;
    uint32_t netdev_index;
    bool statistics, fec_blocks;
    bool had_fec_blocks; /* a driver also gives none when its firmware has failed to answer */
};

enum { START_LENGTH = 3 };

struct detail_reader {
    const struct driver *driver;
    bool starts[START_LENGTH][UINT8_MAX + 1]; /* the characters that its wanted names have at each place */
    struct detail_sample sample;
};

/* A function that may not read its port's counters is given zeros, which would pass for a perfect link. */
static bool applies(const struct visit *visit)
{
    const struct port *port = visit->port;
    return visit->wants_details && port_has_own_wire(port) && !port->reads_vport &&
           (port->description.is_amd || (*port->description.netdev && !visit_may_be_amd(visit)));
}

static bool matches(const char *pattern, const char *name, unsigned *digit)
{
    for (*digit = 0; *pattern; pattern++, name++) {
        if (*pattern == '#' && *name >= '0' && *name <= '7')
            *digit = (unsigned)(*name - '0');
        else if (*pattern != *name || *pattern == '#')
            return false;
    }
    return !*name;
}

/* A driver may have thousands of names, nearly all of queues. Their first characters rule those out. */
static void note_starts(struct detail_reader *reader)
{
    for (const struct detail_statistic *line = reader->driver->detail_statistics; line->counter; line++) {
        for (size_t i = 0; i < START_LENGTH && line->name[i]; i++) {
            if (line->name[i] == '#')
                memset(&reader->starts[i]['0'], true, '7' - '0' + 1);
            else
                reader->starts[i][(uint8_t)line->name[i]] = true;
        }
    }
}

static void take(const char *name, uint64_t value, void *context)
{
    struct detail_reader *reader = context;
    for (size_t i = 0; i < START_LENGTH && name[i]; i++)
        if (!reader->starts[i][(uint8_t)name[i]])
            return;
    unsigned digit;
    for (const struct detail_statistic *line = reader->driver->detail_statistics; line->counter; line++)
        if (matches(line->name, name, &digit))
            detail_sample_add(&reader->sample, line->counter, line->number + digit, value, 64);
}

static void read_driver(const struct port *port, struct lacks *lacks, struct detail_reader *reader)
{
    const struct port_description *description = &port->description;
    const struct port_technology *technology = technology_of(port);
    struct detail_sample *sample = &reader->sample;
    if (lacks->link_changed_ms != port->link.changed_ms || lacks->netdev_index != description->netdev_index)
        *lacks = (struct lacks){port->link.changed_ms, .netdev_index = description->netdev_index};
    int error = lacks->statistics ? -EOPNOTSUPP : ethtool_visit_statistics(description->netdev, take, reader);
    sample->when.read_ms = clock_now_ms();
    if (technology->trim_details)
        technology->trim_details(port, sample);
    lacks->statistics = error == -EOPNOTSUPP || (!error && !sample->count);

    struct fec_blocks blocks;
    if (!reader->driver->netlink_fec_bits || !technology->has_fec_by_netlink || lacks->fec_blocks)
        return;
    error = ethtool_netlink_read_fec(description->netdev_index, &blocks);
    lacks->fec_blocks = error == -EOPNOTSUPP && !lacks->had_fec_blocks;
    if (!error) {
        lacks->had_fec_blocks = true;
        detail_sample_add(sample, BIT_CORRECTED_BLOCKS, 0, blocks.corrected,
                          reader->driver->netlink_fec_bits);
        detail_sample_add(sample, BIT_UNCORRECTABLE_BLOCKS, 0, blocks.uncorrectable,
                          reader->driver->netlink_fec_bits);
    }
}

static bool wire_has_fec_errors(const struct port *port, const struct detail_sample *sample)
{
    if (port->link.technology != TECHNOLOGY_ETHERNET)
        return false;
    /* Only netlink's blocks are not among the driver's statistics. */
    bool has_them = !description_driver(&port->description)->netlink_fec_bits;
    for (size_t i = 0; i < sample->count; i++)
        has_them |= sample->readings[i].counter == BIT_ERRORS_LEFT;
    return has_them || totals_serves(&port->link.totals, PORT_POST_FEC_ERRORS);
}

static void read_port(struct visit *visit, void *state)
{
    struct port *port = visit->port;
    struct detail_reader reader = {.driver = description_driver(&port->description)};
    if (!reader.driver->detail_statistics)
        return;
    note_starts(&reader);
    visit_begin_details(visit, &reader.sample, SOURCE_ETHTOOL);
    if (port->description.is_amd)
        nicctl_source_visit_totals(visit, take, &reader, &reader.sample);
    else
        read_driver(port, state, &reader);
    reader.sample.has_links_fec_errors = !wire_has_fec_errors(port, &reader.sample);
    details_take(&port->details, &reader.sample, &port->link);
}

const struct source detail_source = {applies, sizeof(struct lacks), .read = read_port};
