/*
 * Every counter that a port can have, listed under the table that serves it:
 * X(name, kind, column number, descriptor, column type). The maps beside each decoder say where it is read.
 */
#pragma once

// clang-format off
#define OPA_COUNTERS(X) \
    X(PORT_XMIT_DATA,              TRAFFIC,  1, "portXmitData",                COUNTER64) \
    X(PORT_RCV_DATA,               TRAFFIC,  2, "portRcvData",                 COUNTER64) \
    X(PORT_XMIT_PACKETS,           TRAFFIC,  3, "portXmitPkts",                COUNTER64) \
    X(PORT_RCV_PACKETS,            TRAFFIC,  4, "portRcvPkts",                 COUNTER64) \
    X(PORT_XMIT_MULTICAST,         TRAFFIC,  5, "portMulticastXmitPkts",       COUNTER64) \
    X(PORT_RCV_MULTICAST,          TRAFFIC,  6, "portMulticastRcvPkts",        COUNTER64) \
    X(PORT_XMIT_WAIT,              TRAFFIC,  7, "portXmitWait",                COUNTER64) \
    X(PORT_SWITCH_CONGESTION,      TRAFFIC,  8, "swPortCongestion",            COUNTER64) \
    X(PORT_RCV_FECN,               ERRORS,   9, "portRcvFECN",                 COUNTER64) \
    X(PORT_RCV_BECN,               ERRORS,  10, "portRcvBECN",                 COUNTER64) \
    X(PORT_XMIT_TIME_CONGESTED,    TRAFFIC, 11, "portXmitTimeCong",            COUNTER64) \
    X(PORT_XMIT_WASTED_BANDWIDTH,  TRAFFIC, 12, "portXmitWastedBW",            COUNTER64) \
    X(PORT_XMIT_WAIT_DATA,         TRAFFIC, 13, "portXmitWaitData",            COUNTER64) \
    X(PORT_RCV_BUBBLE,             TRAFFIC, 14, "portRcvBubble",               COUNTER64) \
    X(PORT_MARK_FECN,              TRAFFIC, 15, "portMarkFECN",                COUNTER64) \
    X(PORT_RCV_CONSTRAINT_ERRORS,  ERRORS,  16, "portRcvConstraintErrors",     COUNTER64) \
    X(PORT_RCV_RELAY_ERRORS,       ERRORS,  17, "portRcvSwitchRelayErrors",    COUNTER64) \
    X(PORT_XMIT_DISCARDS,          ERRORS,  18, "portXmitDiscards",            COUNTER64) \
    X(PORT_XMIT_CONSTRAINT_ERRORS, ERRORS,  19, "portXmitConstraintErrors",    COUNTER64) \
    X(PORT_RCV_REMOTE_ERRORS,      ERRORS,  20, "portRcvRemotePhysicalErrors", COUNTER64) \
    X(PORT_INTEGRITY_ERRORS,       ERRORS,  21, "localLinkIntegrityErrors",    COUNTER64) \
    X(PORT_RCV_ERRORS,             ERRORS,  22, "portRcvErrors",               COUNTER64) \
    X(PORT_OVERRUNS,               ERRORS,  23, "excessiveBufferOverruns",     COUNTER64) \
    X(PORT_FM_CONFIG_ERRORS,       ERRORS,  24, "fmConfigErrors",              COUNTER64) \
    X(PORT_LINK_RECOVERIES,        ERRORS,  25, "linkErrorRecovery",           COUNTER32) \
    X(PORT_LINK_DOWNED,            ERRORS,  26, "linkDowned",                  COUNTER32) \
    X(PORT_UNCORRECTABLE_ERRORS,   ERRORS,  27, "uncorrectableErrors",         COUNTER32)

#define MELLANOX_COUNTERS(X) \
    X(PORT_SYMBOL_ERRORS,          ERRORS,   6, "mellanoxIfVPISymbolErrorCounter",   COUNTER64) \
    X(PORT_RCV_64,                 TRAFFIC, 11, "mellanoxIfVPI64bytePkts",           COUNTER64) \
    X(PORT_RCV_65_TO_127,          TRAFFIC, 12, "mellanoxIfVPI65to127bytePkts",      COUNTER64) \
    X(PORT_RCV_128_TO_255,         TRAFFIC, 13, "mellanoxIfVPI128to255bytePkts",     COUNTER64) \
    X(PORT_RCV_256_TO_511,         TRAFFIC, 14, "mellanoxIfVPI256to511bytePkts",     COUNTER64) \
    X(PORT_RCV_512_TO_1023,        TRAFFIC, 15, "mellanoxIfVPI512to1023bytePkts",    COUNTER64) \
    X(PORT_RCV_1024_TO_1518,       TRAFFIC, 16, "mellanoxIfVPI1024to1518bytePkts",   COUNTER64) \
    X(PORT_RCV_JUMBO,              TRAFFIC, 17, "mellanoxIfVPIJumboPkts",            COUNTER64) \
    X(PORT_RCV_UNDERSIZED,         ERRORS,  18, "mellanoxIfVPIUndersizedPkts",       COUNTER64) \
    X(PORT_RCV_OVERSIZED,          ERRORS,  19, "mellanoxIfVPIOversizedPkts",        COUNTER64) \
    X(PORT_RCV_UNKNOWN_OPCODES,    ERRORS,  20, "mellanoxIfVPIUnknownControlOpcode", COUNTER64) \
    X(PORT_FCS_ERRORS,             ERRORS,  21, "mellanoxIfVPIFCSErrors",            COUNTER64)

#define FAB_PORT_COUNTERS(X) \
    X(PORT_VL15_DROPPED,           ERRORS,  32, "fabPortVl15Dropped",          COUNTER64) \
    X(PORT_XMIT_UNICAST,           TRAFFIC, 33, "fabPortUnicastXmitPkts",      COUNTER64) \
    X(PORT_RCV_UNICAST,            TRAFFIC, 34, "fabPortUnicastRcvPkts",       COUNTER64)

/* These reach SNMP only through IF-MIB and the health verdict. */
#define UNLISTED_COUNTERS(X) \
    X(PORT_XMIT_OCTETS,            TRAFFIC,  0, "octets sent",                 COUNTER64) \
    X(PORT_RCV_OCTETS,             TRAFFIC,  0, "octets received",             COUNTER64) \
    X(PORT_XMIT_BROADCAST,         TRAFFIC,  0, "broadcasts sent",             COUNTER64) \
    X(PORT_RCV_BROADCAST,          TRAFFIC,  0, "broadcasts received",         COUNTER64) \
    X(PORT_XMIT_ERRORS,            ERRORS,   0, "transmit errors",             COUNTER64) \
    X(PORT_RCV_DISCARDS,           ERRORS,   0, "receive discards",            COUNTER64) \
    X(PORT_FEC_UNCORRECTABLE,      ERRORS,   0, "uncorrectable FEC words",     COUNTER64)

#define ROCE_COUNTERS(X) \
    X(ROCE_CNPS_SENT,              ERRORS,   3, "fabRoceCnpsSent",             COUNTER64) \
    X(ROCE_CNPS_RECEIVED,          ERRORS,   4, "fabRoceCnpsReceived",         COUNTER64) \
    X(ROCE_ECN_MARKED,             ERRORS,   5, "fabRoceEcnMarkedPkts",        COUNTER64) \
    X(ROCE_OUT_OF_BUFFER,          ERRORS,   6, "fabRoceOutOfBuffer",          COUNTER64) \
    X(ROCE_OUT_OF_SEQUENCE,        ERRORS,   7, "fabRoceOutOfSequence",        COUNTER64) \
    X(ROCE_SEQUENCE_NAKS,          ERRORS,   8, "fabRoceSequenceNaks",         COUNTER64) \
    X(ROCE_DUPLICATE_REQUESTS,     ERRORS,   9, "fabRoceDuplicateRequests",    COUNTER64) \
    X(ROCE_ACK_TIMEOUTS,           ERRORS,  10, "fabRoceAckTimeouts",          COUNTER64) \
    X(ROCE_RETRANSMISSIONS,        ERRORS,  11, "fabRoceRetransmissions",      COUNTER64) \
    X(ROCE_RETRIES_EXCEEDED,       ERRORS,  12, "fabRoceRetriesExceeded",      COUNTER64) \
    X(ROCE_RNR_NAKS,               ERRORS,  13, "fabRoceRnrNaks",              COUNTER64) \
    X(ROCE_REQUESTER_CQE_ERRORS,   ERRORS,  14, "fabRoceRequesterCqeErrors",   COUNTER64) \
    X(ROCE_RESPONDER_CQE_ERRORS,   ERRORS,  15, "fabRoceResponderCqeErrors",   COUNTER64) \
    X(ROCE_PACKETS_SENT,           TRAFFIC, 16, "fabRocePktsSent",             COUNTER64) \
    X(ROCE_PACKETS_RECEIVED,       TRAFFIC, 17, "fabRocePktsReceived",         COUNTER64)

/* The counters of the wire. RoCE's come from another source, and go stale apart from these. */
#define WIRE_COUNTERS(X) OPA_COUNTERS(X) MELLANOX_COUNTERS(X) FAB_PORT_COUNTERS(X) UNLISTED_COUNTERS(X)

#define COUNTER_NAME(name, ...) name,
enum port_counter {
    PORT_NO_COUNTER,
    WIRE_COUNTERS(COUNTER_NAME)
    WIRE_COUNTERS_END,
    BEFORE_ROCE_COUNTERS = WIRE_COUNTERS_END - 1,
    ROCE_COUNTERS(COUNTER_NAME)
    PORT_COUNTER_COUNT
};
#undef COUNTER_NAME
// clang-format on
