/* For the tests of the health rules: one link, swept and judged on a clock of its own. */
#pragma once

#include "unit.h"

#include "fabric-snmpd/link/health.h"
#include "fabric-snmpd/link/reason.h"
#include "fabric-snmpd/link/remembered.h"
#include "fabric-snmpd/util/clock.h"

/* One link, and its hardware. A counter that is unknown is left out of the samples. */
static struct link subject;
static struct link_status cable;
static uint64_t counters[PORT_COUNTER_COUNT];
static int64_t now_ms, downs_lag_ms;
static struct thresholds thresholds;
static enum finding_kind reason_to_wait;
static struct expectation owner;

static inline struct verdict judge(uint32_t expected_mbps, int64_t time_ms);

static inline void sweep_after(int64_t elapsed_ms)
{
    static struct sample_list list;
    now_ms += elapsed_ms;
    list.expires_ms = now_ms + 19 * SECOND_MS;
    list.count = 0;
    struct sample *sample = sample_list_add(&list, SOURCE_NARROW_MAD, now_ms);
    for (unsigned i = 1; i < PORT_COUNTER_COUNT; i++)
        if (counters[i] != READING_UNKNOWN)
            sample_add(sample, i, counters[i], i == PORT_OVERRUNS ? 4 : 16);
    link_take_status(&subject, &cable, 0, (struct sampling){now_ms, list.expires_ms});
    link_take_samples(&subject, &list, downs_lag_ms ? now_ms - downs_lag_ms : NEVER_MS);
    judge(0, now_ms);
}

static inline void sweep_for(int64_t duration_ms)
{
    for (int64_t end_ms = now_ms + duration_ms; now_ms < end_ms;)
        sweep_after(SECOND_MS);
}

static inline void count(enum port_counter counter, uint64_t events)
{
    counters[counter] += events;
    sweep_after(SECOND_MS);
}

static inline void start_as(enum technology technology, enum link_state link_state)
{
    link_free(&subject);
    now_ms = 12345;
    downs_lag_ms = 0;
    thresholds = (struct thresholds){0};
    reason_to_wait = NO_FINDING;
    owner = (struct expectation){0};
    cable = (struct link_status){.state = link_state, .lanes = 4, .rate_mbps = 400000};
    for (size_t i = 0; i < PORT_COUNTER_COUNT; i++)
        counters[i] = link_state == LINK_ACTIVE ? i == PORT_OVERRUNS ? 3 : 1000 : 0;
    link_init(&subject, technology, now_ms);
    sweep_after(0);
}

static inline void start(enum link_state link_state)
{
    start_as(TECHNOLOGY_INFINIBAND, link_state);
}

static inline void advise(UNUSED const void *port, UNUSED enum port_counter counter, char *text, size_t size)
{
    text_copy(text, size, "clear it");
}

static inline struct verdict judge(uint32_t expected_mbps, int64_t time_ms)
{
    struct verdict verdict;
    owner.thresholds = &thresholds;
    owner.wait = reason_to_wait;
    owner.rate_mbps = expected_mbps;
    owner.has_counters = true;
    health_judge(&subject, &owner, time_ms, &verdict);
    return verdict;
}

static inline struct reason reason(uint32_t expected_mbps, const char *far_end)
{
    struct verdict verdict = judge(expected_mbps, now_ms);
    return reason_of(&verdict, &(struct subject){"PORT", far_end, expected_mbps, &subject.totals,
                                                 .advise_clearing = advise});
}

static inline enum health health(void)
{
    return judge(0, now_ms).health;
}

/* Through the memory's JSON. */
static inline void reboot(void)
{
    struct remembered_link remembered;
    json_object *json = json_object_new_object();
    remembered_take(&remembered, &subject, &(struct far_end){0});
    remembered_put(json, &remembered, 1000 * DAY_MS);
    assert_true(remembered_get(json, &remembered, (struct moment){12345, 1001 * DAY_MS}));
    json_object_put(json);
    remembered.memory.was_active = subject.memory.was_active;
    remembered.memory.condition = subject.memory.condition;
    start(LINK_DOWN);
    link_recall(&subject, &remembered.memory, &remembered.findings);
    reason_to_wait = FINDING_NODE_BOOTING;
}

static inline void set_state_for(enum link_state link_state, int64_t duration_ms)
{
    cable.state = link_state;
    sweep_for(duration_ms);
}
