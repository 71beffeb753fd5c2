#include "fabric-snmpd/link/sample.h"

#include <stdlib.h>

void sample_start(struct sample *sample, enum counter_source source, int64_t read_ms)
{
    sample->source = source;
    sample->read_ms = read_ms;
    sample->has_totals = sample->counts_elsewhere = false;
    sample->count = 0;
}

const struct reading *sample_find(const struct sample *sample, unsigned counter)
{
    for (size_t i = 0; i < sample->count; i++)
        if (sample->readings[i].counter == counter && sample->readings[i].value != READING_UNKNOWN)
            return &sample->readings[i];
    return NULL;
}

struct sample *sample_list_add(struct sample_list *list, enum counter_source source, int64_t read_ms)
{
    if (list->count == MOST_SAMPLES)
        abort();
    sample_start(&list->samples[list->count], source, read_ms);
    return &list->samples[list->count++];
}

const struct reading *sample_list_find(const struct sample_list *list, unsigned counter)
{
    const struct reading *reading = NULL;
    for (size_t i = 0; i < list->count && !reading; i++)
        reading = sample_find(&list->samples[i], counter);
    return reading;
}
