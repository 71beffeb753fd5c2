#include "fabric-snmpd/util/thresholds.h"

#define THRESHOLD_TRAITS(constant, words, ...) [constant] = {.name = words, __VA_ARGS__},

const struct threshold_traits threshold_traits[THRESHOLD_COUNT] = {THRESHOLDS(THRESHOLD_TRAITS)};

bool thresholds_get(const struct thresholds *thresholds, enum threshold threshold, uint32_t *value)
{
    *value = thresholds->of[threshold].is_given ? thresholds->of[threshold].value
                                                : threshold_traits[threshold].preset;
    return !thresholds->of[threshold].is_off;
}
