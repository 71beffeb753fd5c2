/* The thresholds of the health rules, which --limit sets. docs/health.md has the same list. */
#pragma once

#include "fabric-snmpd/util/base.h"

/*
 * X(constant, name, default, least, greatest, whether it is in seconds).
 * One on events is the most that a healthy link may have.
 */
// clang-format off
#define THRESHOLDS(X) \
    X(THRESHOLD_LINK_DOWNS,        "link-downs",           2,   0, UINT32_MAX) \
    X(THRESHOLD_DAILY_LINK_DOWNS,  "daily-link-downs",     4,   0, UINT32_MAX) \
    X(THRESHOLD_OUTAGES,           "outages",              10,  0, UINT32_MAX) \
    X(THRESHOLD_LINK_RECOVERIES,   "link-recoveries",      5,   0, UINT32_MAX) \
    X(THRESHOLD_SYMBOL_ERRORS,     "symbol-errors",        120, 0, UINT32_MAX) \
    X(THRESHOLD_RCV_ERRORS,        "receive-errors",       120, 0, UINT32_MAX) \
    X(THRESHOLD_CRC_ERRORS,        "crc-errors",           120, 0, UINT32_MAX) \
    X(THRESHOLD_POST_FEC_ERRORS,   "post-fec-errors",      120, 0, UINT32_MAX) \
    X(THRESHOLD_OVERRUNS,          "overruns",             0,   0, UINT32_MAX) \
    X(THRESHOLD_INTEGRITY_ERRORS,  "integrity-errors",     0,   0, UINT32_MAX) \
    X(THRESHOLD_UNCORRECTABLE,     "uncorrectable-errors", 0,   0, UINT32_MAX) \
    X(THRESHOLD_FEC_UNCORRECTABLE, "uncorrectable-fec",    0,   0, UINT32_MAX) \
    X(THRESHOLD_PAUSE_STORMS,      "pause-storms",         0,   0, UINT32_MAX) \
    X(THRESHOLD_MODULE_ALARMS,     "module-alarms",        0,   0, 10) \
    X(THRESHOLD_HEAT_MARGIN,       "heat-margin",          0,   0, 100) \
    X(THRESHOLD_FATAL_PCIE_ERRORS, "fatal-pcie-errors",    0,   0, 0) \
    X(THRESHOLD_PCIE_PERCENT,      "pcie-percent",         100, 1, 1000) \
    X(THRESHOLD_LINK_QUALITY,      "link-quality",         4,   1, 5) \
    X(THRESHOLD_LIKE_PORTS,        "like-ports",           3,   3, 256) \
    X(THRESHOLD_UNLIKE_SETTINGS,   "unlike-settings",      0,   0, 0) \
    X(THRESHOLD_SM_WAIT,           "sm-wait",              60,  0, 86400, true) \
    X(THRESHOLD_BOOT_WAIT,         "boot-wait",            180, 0, 86400, true) \
    X(THRESHOLD_DEAD_CARDS,        "dead-cards",           2,   1, 256) \
    X(THRESHOLD_DRIVERLESS_CARDS,  "driverless-cards",     0,   0, 256)

#define THRESHOLD_CONSTANT(constant, ...) constant,
enum threshold { THRESHOLDS(THRESHOLD_CONSTANT) THRESHOLD_COUNT };
#undef THRESHOLD_CONSTANT
// clang-format on

struct threshold_traits {
    const char *name;
    uint32_t preset, least, greatest;
    bool is_in_seconds;
};

extern const struct threshold_traits threshold_traits[THRESHOLD_COUNT];

/* All zeros is the defaults. */
struct thresholds {
    struct threshold_setting {
        bool is_given, is_off;
        uint32_t value;
    } of[THRESHOLD_COUNT];
};

/* False if the rule is off. */
bool thresholds_get(const struct thresholds *thresholds, enum threshold threshold, uint32_t *value);
