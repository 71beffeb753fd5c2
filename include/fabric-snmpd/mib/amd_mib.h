/* The columns of FABRIC-AMD-NIC-MIB. columns.h explains the lists. */
#pragma once

#include "fabric-snmpd/mib/amd_counters.h"
#include "fabric-snmpd/mib/columns.h"

enum amd_state { AMD_UP = 1, AMD_DOWN = 2, AMD_UNKNOWN = 3 };
enum { CARD_PRESENT = 1, CARD_MISSING = 2, CARD_UNKNOWN = 3 };
enum { AMD_ID_SIZE = 48, AMD_TEXT_SIZE = 64 };

/* What AMD_PORT_MODULE holds, in whole degrees. 0 is unknown. */
union amd_module {
    struct {
        int8_t temperature, warning_limit, alarm_limit;
        uint8_t is_present;
    };
    uint32_t cell;
};

#define AMD_STATE_LABELS LABELS({AMD_UP, "up"}, {AMD_DOWN, "down"}, {AMD_UNKNOWN, "unknown"})

/* These expand the lines of amd_counters.h. A counter's ID is its column's number. */
#define AMD_COUNTER_COLUMN(number, descriptor, nicctl_key, kind)                                             \
    [number] = {descriptor, COLUMN_COUNTER64, FRESHNESS_OF_##kind, .key = (nicctl_key), .counter = (number)},
#define AMD_PORT_COLUMN(number, name, key, kind) AMD_COUNTER_COLUMN(number, "fabAmdPort" name, key, kind)
#define AMD_LIF_COLUMN(number, name, key, kind) AMD_COUNTER_COLUMN(number, "fabAmdLif" name, key, kind)
#define AMD_QP_COLUMN(number, name, nicctl_key, role)                                                        \
    [number] = {"fabAmdQp" name, QP_##role == QP_GAUGE ? COLUMN_GAUGE : COLUMN_COUNTER64, FRESH_COUNTERS,    \
                .key = (nicctl_key)},
#define AMD_LIF_QP_COLUMN(number, name, nicctl_key, role)                                                    \
    [number] = {QP_##role == QP_GAUGE ? NULL : "fabAmdLifQp" name, COLUMN_COUNTER64, FRESH_COUNTERS,         \
                .key = (nicctl_key)},

// clang-format off
#define AMD_SCALAR_COLUMNS(X, MORE) \
    X(AMD_QP_COUNT,  1, "fabAmdQpCount", GAUGE, FRESH_COUNTERS) \
    X(AMD_QP_ROWS,   2, "fabAmdQpRows", GAUGE)

#define AMD_CARD_COLUMNS(X, MORE) \
    X(AMD_CARD_NAME,         2, "fabAmdCardName", TEXT, .size = 2 * AMD_TEXT_SIZE) \
    X(AMD_CARD_ID,           3, "fabAmdCardId", TEXT, .size = AMD_ID_SIZE) \
    X(AMD_CARD_PRODUCT,      4, "fabAmdCardProduct", TEXT, .size = AMD_TEXT_SIZE) \
    X(AMD_CARD_SERIAL,       5, "fabAmdCardSerial", TEXT, .size = AMD_TEXT_SIZE) \
    X(AMD_CARD_FIRMWARE,     6, "fabAmdCardFirmware", TEXT, .size = AMD_TEXT_SIZE) \
    X(AMD_CARD_PCI_ADDRESS,  7, "fabAmdCardPciAddress", TEXT, .size = PCI_ADDRESS_SIZE) \
    X(AMD_CARD_STATE,        8, "fabAmdCardState", INTEGER, FRESH_STATE, "unknown", \
      LABELS({CARD_PRESENT, "present"}, {CARD_MISSING, "missing"}, {CARD_UNKNOWN, "unknown"}))

#define AMD_PORT_COLUMNS(X, MORE) \
    X(AMD_PORT_MODULE,         1, NOT_SERVED, GAUGE) \
    X(AMD_PORT_NAME,           2, "fabAmdPortName", TEXT, .size = PORT_NAME_SIZE) \
    X(AMD_PORT_LABEL,          3, "fabAmdPortLabel", TEXT, .size = AMD_TEXT_SIZE) \
    X(AMD_PORT_CARD,           4, "fabAmdPortCardIndex", INTEGER) \
    X(AMD_PORT_PCI_ADDRESS,    5, "fabAmdPortPciAddress", TEXT, .size = PCI_ADDRESS_SIZE) \
    X(AMD_PORT_NUMBER,         6, "fabAmdPortNumber", GAUGE) \
    X(AMD_PORT_MAC,            7, "fabAmdPortMacAddress", ADDRESS, .size = 6) \
    X(AMD_PORT_ADMIN_STATE,    8, "fabAmdPortAdminState", INTEGER, FRESH_STATE, "unknown", AMD_STATE_LABELS) \
    X(AMD_PORT_OPER_STATE,     9, "fabAmdPortOperState", INTEGER, FRESH_STATE, "unknown", AMD_STATE_LABELS) \
    X(AMD_PORT_SPEED,         10, "fabAmdPortSpeed", GAUGE, FRESH_STATE) \
    X(AMD_PORT_MTU,           11, "fabAmdPortMtu", GAUGE, FRESH_STATE) \
    X(AMD_PORT_LINK_DOWNS,    12, "fabAmdPortLinkDownEvents", COUNTER64, FRESH_STATE, \
      .key = "number_of_link_down_events") \
    X(AMD_PORT_TX_KBPS,       13, "fabAmdPortTxKbps", GAUGE, FRESH_DERIVED, .key = "tx_bps") \
    X(AMD_PORT_RX_KBPS,       14, "fabAmdPortRxKbps", GAUGE, FRESH_DERIVED, .key = "rx_bps") \
    X(AMD_PORT_TX_PPS,        15, "fabAmdPortTxPps", GAUGE, FRESH_DERIVED, .key = "tx_pps") \
    X(AMD_PORT_RX_PPS,        16, "fabAmdPortRxPps", GAUGE, FRESH_DERIVED, .key = "rx_pps") \
    X(AMD_PORT_SAMPLE_AGE,    17, "fabAmdPortSampleAge", AGE) \
    X(AMD_PORT_DISCONTINUITY, 18, "fabAmdPortDiscontinuityTime", TIMESTAMP) \
    X(AMD_PORT_STATE_AGE,     19, NOT_SERVED, AGE) \
    X(AMD_PORT_DEVICE_PORT,   20, NOT_SERVED, GAUGE) \
    MORE(AMD_PORT_COUNTERS(AMD_PORT_COLUMN))

#define AMD_LIF_COLUMNS(X, MORE) \
    X(AMD_LIF_NAME,           2, "fabAmdLifName", TEXT, .size = AMD_TEXT_SIZE) \
    X(AMD_LIF_ID,             3, "fabAmdLifId", TEXT, .size = AMD_ID_SIZE) \
    X(AMD_LIF_CARD,           4, "fabAmdLifCardIndex", INTEGER) \
    X(AMD_LIF_MAC,            5, "fabAmdLifMacAddress", ADDRESS, .size = 6) \
    X(AMD_LIF_ADMIN_STATE,    6, "fabAmdLifAdminState", INTEGER, FRESH_STATE, "unknown", AMD_STATE_LABELS) \
    X(AMD_LIF_OPER_STATE,     7, "fabAmdLifOperState", INTEGER, FRESH_STATE, "unknown", AMD_STATE_LABELS) \
    X(AMD_LIF_IF_INDEX,       8, "fabAmdLifIfIndex", INTEGER, FRESH_STATE) \
    X(AMD_LIF_SAMPLE_AGE,     9, "fabAmdLifSampleAge", AGE) \
    X(AMD_LIF_DISCONTINUITY, 10, "fabAmdLifDiscontinuityTime", TIMESTAMP) \
    MORE(AMD_LIF_COUNTERS(AMD_LIF_COLUMN))

#define AMD_LIF_QP_COLUMNS(X, MORE) \
    X(AMD_LIF_QP_NAME,           2, "fabAmdLifQpName", TEXT, .size = AMD_TEXT_SIZE) \
    X(AMD_LIF_QP_SAMPLE_AGE,     3, "fabAmdLifQpSampleAge", AGE) \
    X(AMD_LIF_QP_DISCONTINUITY,  4, "fabAmdLifQpDiscontinuityTime", TIMESTAMP) \
    X(AMD_LIF_QP_COUNT,          5, "fabAmdLifQpCount", GAUGE, FRESH_COUNTERS) \
    MORE(AMD_QP_VALUES(AMD_LIF_QP_COLUMN))

#define AMD_QP_COLUMNS(X, MORE) \
    X(AMD_QP_NAME,           2, "fabAmdQpName", TEXT, .size = AMD_TEXT_SIZE) \
    X(AMD_QP_SAMPLE_AGE,     3, "fabAmdQpSampleAge", AGE) \
    X(AMD_QP_DISCONTINUITY,  4, "fabAmdQpDiscontinuityTime", TIMESTAMP) \
    MORE(AMD_QP_VALUES(AMD_QP_COLUMN))
// clang-format on
