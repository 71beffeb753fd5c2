#include "source.h"

#include "fabric-snmpd/mib/collectors.h"

const struct port_technology *technology_of(const struct port *port)
{
    static const struct port_technology *const technologies[] = {
        [TECHNOLOGY_INFINIBAND] = &infiniband_technology,
        [TECHNOLOGY_OMNI_PATH] = &omni_path_technology,
        [TECHNOLOGY_ETHERNET] = &ethernet_technology,
    };
    return technologies[port->link.technology];
}

struct sampling tick_sampling(struct tick tick)
{
    int64_t now_ms = clock_now_ms();
    return (struct sampling){now_ms, clock_expiry(now_ms, tick.interval_ms, SWEEP_DEADLINE_MS)};
}

void tick_back_off_from(struct tick tick, struct backoff *backoff, bool has_answered)
{
    backoff_fail(backoff, tick.scheduled_ms, tick.interval_ms, has_answered ? MINUTE_MS : DAY_MS);
}

void tick_back_off(struct tick tick, struct backoff *backoff)
{
    tick_back_off_from(tick, backoff, true);
}

struct transport *visit_transport(struct visit *visit, char *error, size_t size)
{
    const struct port_description *description = &visit->port->description;
    if (!visit->transport)
        visit->transport =
            transport_open(&visit->port->access.umad, description->device, description->number, error, size);
    return visit->transport;
}

void visit_begin_samples(const struct visit *visit, struct sample_list *samples)
{
    samples->expires_ms = tick_sampling(visit->tick).expires_ms;
    samples->interval_ms = visit->tick.interval_ms;
    samples->transit_ms = PORTS_TRANSIT_MS;
    samples->rate_mbps = visit->port->link.memory.best_rate_mbps;
    samples->count = 0;
}

void visit_report_pma(struct visit *visit, struct fault *fault, const char *error)
{
    struct port *port = visit->port;
    if (*error)
        fault_raise(fault, "%s: %s; reading sysfs instead", port->description.name, error);
    if (visit->has_all) {
        fault_clear(fault, "%s: its PMA answers again", port->description.name);
        fault_clear(&port->access.counters_fault, "%s: its counters are readable again",
                    port->description.name);
    }
}

bool visit_may_be_amd(const struct visit *visit)
{
    return visit->nic->report.state == REPORT_STARTING &&
           description_driver(&visit->port->description)->has_nicctl;
}

int64_t visit_details_interval_ms(const struct visit *visit)
{
    enum { LONGEST_MS = 30000 };
    return roundup(MIN(visit->settings->modules_interval_ms ?: LONGEST_MS, LONGEST_MS),
                   visit->tick.interval_ms);
}

struct sampling visit_details_sampling(const struct visit *visit)
{
    return tick_sampling((struct tick){.interval_ms = visit_details_interval_ms(visit)});
}

void visit_begin_details(const struct visit *visit, struct detail_sample *sample, enum counter_source source)
{
    *sample = (struct detail_sample){source, visit_details_sampling(visit), visit_details_interval_ms(visit),
                                     .transit_ms = PORTS_TRANSIT_MS};
}

void visit_back_off_details(const struct visit *visit, struct backoff *backoff, bool has_answered)
{
    tick_back_off_from((struct tick){visit->tick.scheduled_ms, visit_details_interval_ms(visit)}, backoff,
                       has_answered);
}
