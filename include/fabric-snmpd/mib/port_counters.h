/*
 * Every counter that a port can have, listed under the table that serves it:
 * X(name, kind, families, column number, descriptor, column type). A kind is an enum counter_kind. A family
 * is the counters that are kept together: a technology's, RoCE's, or one row's of details. The descriptor
 * also names the counter in the saved state. The maps beside each decoder say where it is read.
 */
#pragma once

#include "fabric-snmpd/mib/columns.h"

// clang-format off
#define OPA_COUNTERS(X) \
    X(PORT_XMIT_DATA,              WORDS,   IB|OPA,      1, "portXmitData",                COUNTER64) \
    X(PORT_RCV_DATA,               WORDS,   IB|OPA,      2, "portRcvData",                 COUNTER64) \
    X(PORT_XMIT_PACKETS,           PACKETS, IB|OPA|ETH,  3, "portXmitPkts",                COUNTER64) \
    X(PORT_RCV_PACKETS,            PACKETS, IB|OPA|ETH,  4, "portRcvPkts",                 COUNTER64) \
    X(PORT_XMIT_MULTICAST,         PACKETS, IB|OPA|ETH,  5, "portMulticastXmitPkts",       COUNTER64) \
    X(PORT_RCV_MULTICAST,          PACKETS, IB|OPA|ETH,  6, "portMulticastRcvPkts",        COUNTER64) \
    X(PORT_XMIT_WAIT,              EVENTS,  IB|OPA,      7, "portXmitWait",                COUNTER64) \
    X(PORT_SWITCH_CONGESTION,      EVENTS,  OPA,         8, "swPortCongestion",            COUNTER64) \
    X(PORT_RCV_FECN,               EVENTS,  OPA,         9, "portRcvFECN",                 COUNTER64) \
    X(PORT_RCV_BECN,               EVENTS,  OPA,        10, "portRcvBECN",                 COUNTER64) \
    X(PORT_XMIT_TIME_CONGESTED,    EVENTS,  OPA,        11, "portXmitTimeCong",            COUNTER64) \
    X(PORT_XMIT_WASTED_BANDWIDTH,  EVENTS,  OPA,        12, "portXmitWastedBW",            COUNTER64) \
    X(PORT_XMIT_WAIT_DATA,         EVENTS,  OPA,        13, "portXmitWaitData",            COUNTER64) \
    X(PORT_RCV_BUBBLE,             EVENTS,  OPA,        14, "portRcvBubble",               COUNTER64) \
    X(PORT_MARK_FECN,              EVENTS,  OPA,        15, "portMarkFECN",                COUNTER64) \
    X(PORT_RCV_CONSTRAINT_ERRORS,  EVENTS,  IB|OPA,     16, "portRcvConstraintErrors",     COUNTER64) \
    X(PORT_RCV_RELAY_ERRORS,       EVENTS,  IB|OPA,     17, "portRcvSwitchRelayErrors",    COUNTER64) \
    X(PORT_XMIT_DISCARDS,          EVENTS,  IB|OPA|ETH, 18, "portXmitDiscards",            COUNTER64) \
    X(PORT_XMIT_CONSTRAINT_ERRORS, EVENTS,  IB|OPA,     19, "portXmitConstraintErrors",    COUNTER64) \
    X(PORT_RCV_REMOTE_ERRORS,      EVENTS,  IB|OPA,     20, "portRcvRemotePhysicalErrors", COUNTER64) \
    X(PORT_INTEGRITY_ERRORS,       EVENTS,  IB|OPA,     21, "localLinkIntegrityErrors",    COUNTER64) \
    X(PORT_RCV_ERRORS,             EVENTS,  IB|OPA|ETH, 22, "portRcvErrors",               COUNTER64) \
    X(PORT_OVERRUNS,               EVENTS,  IB|OPA,     23, "excessiveBufferOverruns",     COUNTER64) \
    X(PORT_FM_CONFIG_ERRORS,       EVENTS,  OPA,        24, "fmConfigErrors",              COUNTER64) \
    X(PORT_LINK_RECOVERIES,        EVENTS,  IB|OPA,     25, "linkErrorRecovery",           COUNTER32) \
    X(PORT_LINK_DOWNED,            EVENTS,  IB|OPA|ETH, 26, "linkDowned",                  COUNTER32) \
    X(PORT_UNCORRECTABLE_ERRORS,   EVENTS,  OPA,        27, "uncorrectableErrors",         COUNTER32)

#define MELLANOX_COUNTERS(X) \
    X(PORT_SYMBOL_ERRORS,          EVENTS,  IB|ETH,      6, "mellanoxIfVPISymbolErrorCounter",   COUNTER64) \
    X(PORT_RCV_64,                 PACKETS, ETH,        11, "mellanoxIfVPI64bytePkts",           COUNTER64) \
    X(PORT_RCV_65_TO_127,          PACKETS, ETH,        12, "mellanoxIfVPI65to127bytePkts",      COUNTER64) \
    X(PORT_RCV_128_TO_255,         PACKETS, ETH,        13, "mellanoxIfVPI128to255bytePkts",     COUNTER64) \
    X(PORT_RCV_256_TO_511,         PACKETS, ETH,        14, "mellanoxIfVPI256to511bytePkts",     COUNTER64) \
    X(PORT_RCV_512_TO_1023,        PACKETS, ETH,        15, "mellanoxIfVPI512to1023bytePkts",    COUNTER64) \
    X(PORT_RCV_1024_TO_1518,       PACKETS, ETH,        16, "mellanoxIfVPI1024to1518bytePkts",   COUNTER64) \
    X(PORT_RCV_JUMBO,              PACKETS, ETH,        17, "mellanoxIfVPIJumboPkts",            COUNTER64) \
    X(PORT_RCV_UNDERSIZED,         EVENTS,  ETH,        18, "mellanoxIfVPIUndersizedPkts",       COUNTER64) \
    X(PORT_RCV_OVERSIZED,          EVENTS,  ETH,        19, "mellanoxIfVPIOversizedPkts",        COUNTER64) \
    X(PORT_RCV_UNKNOWN_OPCODES,    EVENTS,  ETH,        20, "mellanoxIfVPIUnknownControlOpcode", COUNTER64) \
    X(PORT_FCS_ERRORS,             EVENTS,  ETH,        21, "mellanoxIfVPIFCSErrors",            COUNTER64)

#define FAB_PORT_COUNTERS(X) \
    X(PORT_VL15_DROPPED,           EVENTS,  IB,         32, "fabPortVl15Dropped",          COUNTER64) \
    X(PORT_XMIT_UNICAST,           PACKETS, IB|OPA|ETH, 33, "fabPortUnicastXmitPkts",      COUNTER64) \
    X(PORT_RCV_UNICAST,            PACKETS, IB|OPA|ETH, 34, "fabPortUnicastRcvPkts",       COUNTER64) \
    X(PORT_PAUSE_STORMS,           EVENTS,  ETH,        48, "fabPortPauseStormErrors",     COUNTER64) \
    X(PORT_PAUSE_STORM_WARNINGS,   EVENTS,  ETH,        49, "fabPortPauseStormWarnings",   COUNTER64) \
    X(PORT_CONTINUOUS_PAUSES,      EVENTS,  ETH,        50, "fabPortContinuousPauses",     COUNTER64)

/* These reach SNMP only through IF-MIB and the health verdict. */
#define UNLISTED_COUNTERS(X) \
    X(PORT_XMIT_OCTETS,            OCTETS,  ETH,         0, "octets sent",                 COUNTER64) \
    X(PORT_RCV_OCTETS,             OCTETS,  ETH,         0, "octets received",             COUNTER64) \
    X(PORT_XMIT_BROADCAST,         PACKETS, ETH,         0, "broadcasts sent",             COUNTER64) \
    X(PORT_RCV_BROADCAST,          PACKETS, ETH,         0, "broadcasts received",         COUNTER64) \
    X(PORT_XMIT_ERRORS,            EVENTS,  ETH,         0, "transmit errors",             COUNTER64) \
    X(PORT_RCV_DISCARDS,           EVENTS,  ETH,         0, "receive discards",            COUNTER64) \
    X(PORT_FEC_UNCORRECTABLE,      EVENTS,  ETH,         0, "uncorrectable FEC words",     COUNTER64) \
    X(PORT_CRC_ERRORS,             EVENTS,  ETH,         0, "CRC errors",                  COUNTER64) \
    X(PORT_POST_FEC_ERRORS,        EVENTS,  IB|ETH,      0, "errors left after FEC",       COUNTER64)

#define ROCE_COUNTERS(X) \
    X(ROCE_CNPS_SENT,              EVENTS,  ROCE,        3, "fabRoceCnpsSent",             COUNTER64) \
    X(ROCE_CNPS_RECEIVED,          EVENTS,  ROCE,        4, "fabRoceCnpsReceived",         COUNTER64) \
    X(ROCE_ECN_MARKED,             EVENTS,  ROCE,        5, "fabRoceEcnMarkedPkts",        COUNTER64) \
    X(ROCE_OUT_OF_BUFFER,          EVENTS,  ROCE,        6, "fabRoceOutOfBuffer",          COUNTER64) \
    X(ROCE_OUT_OF_SEQUENCE,        EVENTS,  ROCE,        7, "fabRoceOutOfSequence",        COUNTER64) \
    X(ROCE_SEQUENCE_NAKS,          EVENTS,  ROCE,        8, "fabRoceSequenceNaks",         COUNTER64) \
    X(ROCE_DUPLICATE_REQUESTS,     EVENTS,  ROCE,        9, "fabRoceDuplicateRequests",    COUNTER64) \
    X(ROCE_ACK_TIMEOUTS,           EVENTS,  ROCE,       10, "fabRoceAckTimeouts",          COUNTER64) \
    X(ROCE_RETRANSMISSIONS,        EVENTS,  ROCE,       11, "fabRoceRetransmissions",      COUNTER64) \
    X(ROCE_RETRIES_EXCEEDED,       EVENTS,  ROCE,       12, "fabRoceRetriesExceeded",      COUNTER64) \
    X(ROCE_RNR_NAKS,               EVENTS,  ROCE,       13, "fabRoceRnrNaks",              COUNTER64) \
    X(ROCE_REQUESTER_CQE_ERRORS,   EVENTS,  ROCE,       14, "fabRoceRequesterCqeErrors",   COUNTER64) \
    X(ROCE_RESPONDER_CQE_ERRORS,   EVENTS,  ROCE,       15, "fabRoceResponderCqeErrors",   COUNTER64) \
    X(ROCE_PACKETS_SENT,           PACKETS, ROCE,       16, "fabRocePktsSent",             COUNTER64) \
    X(ROCE_PACKETS_RECEIVED,       PACKETS, ROCE,       17, "fabRocePktsReceived",         COUNTER64)

#define AER_COUNTERS(X) \
    X(AER_CORRECTABLE,             EVENTS,  AER,        18, "fabAdapterAerCorrectable",    COUNTER64) \
    X(AER_NON_FATAL,               EVENTS,  AER,        19, "fabAdapterAerNonFatal",       COUNTER64) \
    X(AER_FATAL,                   EVENTS,  AER,        20, "fabAdapterAerFatal",          COUNTER64)

/* Those that rise all the time on a well link are paced, as packets are. None can rise faster than packets. */
#define BIT_COUNTERS(X) \
    X(BIT_CORRECTED,               PACKETS, BITS,        3, "fabBitCorrected",             COUNTER64) \
    X(BIT_ERRORS_LEFT,             EVENTS,  BITS,        4, "fabBitErrorsAfterFec",        COUNTER64) \
    X(BIT_CORRECTED_BLOCKS,        PACKETS, BITS,        5, "fabBitCorrectedBlocks",       COUNTER64) \
    X(BIT_UNCORRECTABLE_BLOCKS,    EVENTS,  BITS,        6, "fabBitUncorrectableBlocks",   COUNTER64)

#define LANE_COUNTERS(X) \
    X(LANE_ERRORS,                 PACKETS, LANE,        3, "fabLaneBitErrors",            COUNTER64)

#define PAUSE_COUNTERS(X) \
    X(PAUSE_FRAMES_IN,             PACKETS, PAUSE,       3, "fabPauseInFrames",            COUNTER64) \
    X(PAUSE_FRAMES_OUT,            PACKETS, PAUSE,       4, "fabPauseOutFrames",           COUNTER64) \
    X(PAUSE_TIME_IN,               PACKETS, PAUSE,       5, "fabPauseInTime",              COUNTER64) \
    X(PAUSE_TIME_OUT,              PACKETS, PAUSE,       6, "fabPauseOutTime",             COUNTER64)

#define VL_COUNTERS(X) \
    X(VL_XMIT_DATA,                WORDS,   VL,          3, "fabVlXmitData",               COUNTER64) \
    X(VL_RCV_DATA,                 WORDS,   VL,          4, "fabVlRcvData",                COUNTER64) \
    X(VL_XMIT_PACKETS,             PACKETS, VL,          5, "fabVlXmitPkts",               COUNTER64) \
    X(VL_RCV_PACKETS,              PACKETS, VL,          6, "fabVlRcvPkts",                COUNTER64) \
    X(VL_XMIT_WAIT,                WORDS,   VL,          7, "fabVlXmitWait",               COUNTER64) \
    X(VL_RCV_FECN,                 EVENTS,  VL,          8, "fabVlRcvFecn",                COUNTER64) \
    X(VL_RCV_BECN,                 EVENTS,  VL,          9, "fabVlRcvBecn",                COUNTER64) \
    X(VL_XMIT_DISCARDS,            EVENTS,  VL,         10, "fabVlXmitDiscards",           COUNTER64)

#define PORT_COUNTERS(X) \
    OPA_COUNTERS(X) MELLANOX_COUNTERS(X) FAB_PORT_COUNTERS(X) UNLISTED_COUNTERS(X) ROCE_COUNTERS(X) \
    AER_COUNTERS(X) BIT_COUNTERS(X) LANE_COUNTERS(X) PAUSE_COUNTERS(X) VL_COUNTERS(X)

#define COUNTER_NAME(name, ...) name,
enum port_counter { PORT_NO_COUNTER, PORT_COUNTERS(COUNTER_NAME) PORT_COUNTER_COUNT };
#undef COUNTER_NAME

/* With _COLUMN after its name, the number of its column. */
#define COUNTER_COLUMN(name, kind, families, number, ...) name##_COLUMN = (number),
enum { PORT_COUNTERS(COUNTER_COLUMN) };
#undef COUNTER_COLUMN
// clang-format on

#define PORT_COUNTER_COLUMN(name, kind, families, number, descriptor, type)                                  \
    [number] = {descriptor, COLUMN_##type, FRESHNESS_OF_##kind, .counter = (name)},
