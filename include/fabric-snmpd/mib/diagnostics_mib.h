/* The columns of FABRIC-SNMPD-MIB that say what is wrong with a link. columns.h explains the lists. */
#pragma once

#include "fabric-snmpd/mib/port_counters.h"

enum { ADAPTER_TEXT_SIZE = 65, MODEL_SIZE = 256, MODULE_TEXT_SIZE = 17 };

/* Each table has the port's name here. */
enum { NAME_COLUMN = 2 };

/* In fabPauseTable, the row of plain pause, after those of the priorities. */
enum { WHOLE_LINK = 8 };

enum { BASIS_BITS = 1, BASIS_BLOCKS = 2 };
enum medium { MEDIUM_UNKNOWN = 0, MEDIUM_OPTICAL = 1, MEDIUM_PASSIVE_COPPER = 2, MEDIUM_ACTIVE_COPPER = 3 };
enum trust { TRUST_PCP = 1, TRUST_DSCP = 2 };
enum { FAN_OK = 1, FAN_TOO_SLOW = 2, FAN_TOO_FAST = 3 };

// clang-format off
#define ADAPTER_COLUMNS(X, MORE) \
    X(ADAPTER_NAME,               2, "fabAdapterName", TEXT, .size = PORT_NAME_SIZE) \
    X(ADAPTER_MODEL,              3, "fabAdapterModel", TEXT, .size = MODEL_SIZE - 1) \
    X(ADAPTER_PART,               4, "fabAdapterPart", TEXT, .size = ADAPTER_TEXT_SIZE) \
    X(ADAPTER_SERIAL,             5, "fabAdapterSerial", TEXT, .size = ADAPTER_TEXT_SIZE) \
    X(ADAPTER_FIRMWARE,           6, "fabAdapterFirmware", TEXT, .size = ADAPTER_TEXT_SIZE) \
    X(ADAPTER_BOARD,              7, "fabAdapterBoardId", TEXT, .size = ADAPTER_TEXT_SIZE) \
    X(ADAPTER_NUMA_NODE,          8, "fabAdapterNumaNode", GAUGE) \
    X(ADAPTER_TEMPERATURE,        9, "fabAdapterTemperature", SIGNED, FRESH_STATE) \
    X(ADAPTER_TEMPERATURE_LIMIT, 10, "fabAdapterTemperatureLimit", SIGNED) \
    X(ADAPTER_PCIE_ADDRESS,      11, "fabAdapterPcieAddress", TEXT, FRESH_STATE, .size = PCI_ADDRESS_SIZE) \
    X(ADAPTER_PCIE_SPEED,        12, "fabAdapterPcieSpeed", GAUGE, FRESH_STATE) \
    X(ADAPTER_PCIE_WIDTH,        13, "fabAdapterPcieWidth", GAUGE, FRESH_STATE) \
    X(ADAPTER_PCIE_BEST_SPEED,   14, "fabAdapterPcieBestSpeed", GAUGE, FRESH_STATE) \
    X(ADAPTER_PCIE_BEST_WIDTH,   15, "fabAdapterPcieBestWidth", GAUGE, FRESH_STATE) \
    X(ADAPTER_PCIE_CARD_SPEED,   16, "fabAdapterPcieCardSpeed", GAUGE, FRESH_STATE) \
    X(ADAPTER_PCIE_CARD_WIDTH,   17, "fabAdapterPcieCardWidth", GAUGE, FRESH_STATE) \
    X(ADAPTER_UPTIME,            21, "fabAdapterUptime", GAUGE, FRESH_STATE) \
    MORE(AER_COUNTERS(PORT_COUNTER_COLUMN))

#define BIT_COLUMNS(X, MORE) \
    X(BIT_NAME,            2, "fabBitName", TEXT, .size = PORT_NAME_SIZE) \
    X(BIT_RAW_RATE,        7, "fabBitRawErrorRate", GAUGE, FRESH_DERIVED) \
    X(BIT_EFFECTIVE_RATE,  8, "fabBitEffectiveErrorRate", GAUGE, FRESH_DERIVED) \
    X(BIT_WINDOW,          9, "fabBitWindow", GAUGE, FRESH_DERIVED) \
    X(BIT_BASIS,          10, "fabBitRateBasis", INTEGER, FRESH_DERIVED, \
      .labels = LABELS({BASIS_BITS, "bits"}, {BASIS_BLOCKS, "blocks"})) \
    MORE(BIT_COUNTERS(PORT_COUNTER_COLUMN))

#define LANE_COLUMNS(X, MORE) \
    X(LANE_NAME,  2, "fabLaneName", TEXT, .size = PORT_NAME_SIZE) \
    MORE(LANE_COUNTERS(PORT_COUNTER_COLUMN))

#define PAUSE_COLUMNS(X, MORE) \
    X(PAUSE_NAME,       2, "fabPauseName", TEXT, .size = PORT_NAME_SIZE) \
    X(PAUSE_SHARE_IN,   7, "fabPauseInShare", GAUGE, FRESH_COUNTERS) \
    X(PAUSE_SHARE_OUT,  8, "fabPauseOutShare", GAUGE, FRESH_COUNTERS) \
    MORE(PAUSE_COUNTERS(PORT_COUNTER_COLUMN))

#define VL_COLUMNS(X, MORE) \
    X(VL_NAME,  2, "fabVlName", TEXT, .size = PORT_NAME_SIZE) \
    MORE(VL_COUNTERS(PORT_COUNTER_COLUMN))

/* A measure's four limits, in the order in which a module stores them. */
#define LIMIT_COLUMNS(X, constant, first, descriptor) \
    X(constant##_HIGH_ALARM,   (first),     descriptor "HighAlarm", SIGNED) \
    X(constant##_LOW_ALARM,    (first) + 1, descriptor "LowAlarm", SIGNED) \
    X(constant##_HIGH_WARNING, (first) + 2, descriptor "HighWarning", SIGNED) \
    X(constant##_LOW_WARNING,  (first) + 3, descriptor "LowWarning", SIGNED)

/* The ports collector takes those that are not served: a hash of the serial, the words for the warnings, a bit
 * for each kind of alarm, and which link they were read on. */
#define MODULE_COLUMNS(X, MORE) \
    X(MODULE_NAME,         2, "fabModuleName", TEXT, .size = PORT_NAME_SIZE) \
    X(MODULE_FORM,         3, "fabModuleForm", TEXT, .size = MODULE_TEXT_SIZE) \
    X(MODULE_MEDIUM,       4, "fabModuleMedium", INTEGER, .labels = LABELS({MEDIUM_OPTICAL, "optical"}, \
      {MEDIUM_PASSIVE_COPPER, "passiveCopper"}, {MEDIUM_ACTIVE_COPPER, "activeCopper"})) \
    X(MODULE_VENDOR,       5, "fabModuleVendor", TEXT, .size = MODULE_TEXT_SIZE) \
    X(MODULE_PART,         6, "fabModulePart", TEXT, .size = MODULE_TEXT_SIZE) \
    X(MODULE_SERIAL,       7, "fabModuleSerial", TEXT, .size = MODULE_TEXT_SIZE) \
    X(MODULE_LENGTH,       8, "fabModuleLength", GAUGE) \
    X(MODULE_SAMPLE_AGE,   9, "fabModuleSampleAge", AGE) \
    X(MODULE_ALARM,       10, "fabModuleAlarm", TEXT, FRESH_DERIVED, .size = REASON_SIZE) \
    X(MODULE_TEMPERATURE, 11, "fabModuleTemperature", SIGNED, FRESH_COUNTERS) \
    X(MODULE_VOLTAGE,     12, "fabModuleVoltage", SIGNED, FRESH_COUNTERS) \
    LIMIT_COLUMNS(X, MODULE_TEMPERATURE, 13, "fabModuleTemperature") \
    LIMIT_COLUMNS(X, MODULE_VOLTAGE,     17, "fabModuleVoltage") \
    LIMIT_COLUMNS(X, MODULE_RX_POWER,    21, "fabModuleRxPower") \
    LIMIT_COLUMNS(X, MODULE_TX_POWER,    25, "fabModuleTxPower") \
    LIMIT_COLUMNS(X, MODULE_BIAS,        29, "fabModuleBias") \
    X(MODULE_IDENTITY,    59, NOT_SERVED, GAUGE) \
    X(MODULE_WARNING,     60, NOT_SERVED, TEXT, .size = REASON_SIZE) \
    X(MODULE_EXCESSES,    61, NOT_SERVED, GAUGE) \
    X(MODULE_ALARMS,      62, NOT_SERVED, GAUGE) \
    X(MODULE_LINK,        63, NOT_SERVED, TIMESTAMP)

#define LIGHT_COLUMNS(X, MORE) \
    X(LIGHT_NAME,      2, "fabLightName", TEXT, .size = PORT_NAME_SIZE) \
    X(LIGHT_RX_POWER,  3, "fabLightRxPower", SIGNED, FRESH_COUNTERS) \
    X(LIGHT_TX_POWER,  4, "fabLightTxPower", SIGNED, FRESH_COUNTERS) \
    X(LIGHT_BIAS,      5, "fabLightBias", SIGNED, FRESH_COUNTERS)

/* The ports collector takes those that are not served: what the driver has said of PFC, and on which link. */
#define QOS_COLUMNS(X, MORE) \
    X(QOS_NAME,            2, "fabQosName", TEXT, FRESH_STATE, .size = PORT_NAME_SIZE) \
    X(QOS_PFC_PRIORITIES,  3, "fabQosPfcPriorities", GAUGE, FRESH_STATE) \
    X(QOS_TRUST,           4, "fabQosTrust", INTEGER, FRESH_STATE, \
      .labels = LABELS({TRUST_PCP, "pcp"}, {TRUST_DSCP, "dscp"})) \
    X(QOS_SAMPLE_AGE,      5, "fabQosSampleAge", AGE, FRESH_STATE) \
    X(QOS_GIVEN_PFC,      62, NOT_SERVED, GAUGE) \
    X(QOS_LINK,           63, NOT_SERVED, TIMESTAMP)

#define FAN_COLUMNS(X, MORE) \
    X(FAN_SPEED,  2, "fabFanSpeed", GAUGE, FRESH_STATE) \
    X(FAN_STATE,  3, "fabFanState", INTEGER, FRESH_STATE, \
      .labels = LABELS({FAN_OK, "ok"}, {FAN_TOO_SLOW, "tooSlow"}, {FAN_TOO_FAST, "tooFast"}))
// clang-format on
