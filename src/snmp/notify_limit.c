#include "notify_limit.h"

/* A port may send a burst, then one in each period. */
static const struct allowance_rate rate = {.burst = 5, .period_ms = 30000};

static struct notified_port *find_or_add(struct notify_limit *limit, uint32_t index, enum health health)
{
    for (size_t i = 0; i < limit->count; i++)
        if (limit->ports[i].index == index)
            return &limit->ports[i];
    if (limit->count == MAX_PORTS)
        return NULL;
    uint8_t well = health <= HEALTH_UNUSED ? health : HEALTH_OK;
    limit->ports[limit->count] = (struct notified_port){index, well, .unrest.value = well};
    return &limit->ports[limit->count++];
}

bool notify_limit_allows(struct notify_limit *limit, uint32_t index, enum health health, int64_t now_ms)
{
    struct notified_port *port = find_or_add(limit, index, health);
    if (!port)
        return false;
    unrest_note(&port->unrest, (uint8_t)health, now_ms);
    if (!unrest_allows(&port->unrest, (uint8_t)port->health) ||
        !allowance_has_room(&port->allowance, rate, now_ms))
        return false;
    port->health = health;
    allowance_spend(&port->allowance, rate, now_ms);
    return true;
}

void notify_limit_prune(struct notify_limit *limit, const struct rows *ports)
{
    for (size_t i = limit->count, position; i-- > 0;)
        if (!rows_find(ports, &limit->ports[i].index, 1, &position))
            limit->ports[i] = limit->ports[--limit->count];
}

static const struct state_field fields[] = {
    STATE_FIELD("index", struct notified_port, index),
    STATE_FIELD("health", struct notified_port, health),
    STATE_FIELD("alarm", struct notified_port, unrest.value),
    STATE_FIELD("alarm changed", struct notified_port, unrest.changed_s),
    STATE_FIELD("alarm's changes", struct notified_port, unrest.changes),
    STATE_FIELD("rested", struct notified_port, allowance.whole_ms),
    {0},
};

void notify_limit_save(const struct notify_limit *limit, struct state_writer *writer)
{
    for (size_t i = 0; i < limit->count; i++) {
        state_begin(writer, "told");
        state_put_fields(writer, fields, &limit->ports[i]);
    }
}

void notify_limit_restore(struct notify_limit *limit, struct state_record *record)
{
    if (state_is(record, "told") && limit->count < MAX_PORTS)
        state_get_fields(record, fields, &limit->ports[limit->count++]);
}
