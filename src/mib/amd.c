/* The columns of FABRIC-AMD-NIC-MIB. */
#include "columns.h"

#include "fabric-snmpd/mib/amd_counters.h"

#define COUNTER_COLUMN(number, descriptor, nicctl_key)                                                       \
    [number] = {descriptor, COLUMN_COUNTER64, FRESH_COUNTERS, .key = (nicctl_key)},
#define PORT_COLUMN(number, name, key) COUNTER_COLUMN(number, "fabAmdPort" name, key)
#define LIF_COLUMN(number, name, key) COUNTER_COLUMN(number, "fabAmdLif" name, key)
#define QP_COLUMN(number, name, nicctl_key, role)                                                            \
    [number] = {"fabAmdQp" name, QP_##role == QP_GAUGE ? COLUMN_GAUGE : COLUMN_COUNTER64, FRESH_COUNTERS,    \
                .key = (nicctl_key)},
#define TOTAL_COLUMN(number, name, key, role)                                                                \
    COUNTER_COLUMN(number, QP_##role == QP_GAUGE ? NULL : "fabAmdLifQp" name, key)

static const struct label state_labels[] = {
    {AMD_UP, "up"}, {AMD_DOWN, "down"}, {AMD_UNKNOWN, "unknown"}, {0}};

static const struct column scalar_columns[] = {
    [AMD_QP_COUNT] = {"fabAmdQpCount", .type = COLUMN_GAUGE, FRESH_COUNTERS},
    [AMD_QP_ROWS] = {"fabAmdQpRows", .type = COLUMN_GAUGE},
};

const struct table amd_scalars = {NULL, OBJECT_ID(FAB_AMD_MIB, 1), 1, TABLE_COLUMNS(scalar_columns)};

static const struct column card_columns[] = {
    [AMD_CARD_NAME] = {"fabAmdCardName", .type = COLUMN_TEXT, .size = 2 * AMD_TEXT_SIZE},
    [AMD_CARD_ID] = {"fabAmdCardId", .type = COLUMN_TEXT, .size = AMD_ID_SIZE},
    [AMD_CARD_PRODUCT] = {"fabAmdCardProduct", .type = COLUMN_TEXT, .size = AMD_TEXT_SIZE},
    [AMD_CARD_SERIAL] = {"fabAmdCardSerial", .type = COLUMN_TEXT, .size = AMD_TEXT_SIZE},
    [AMD_CARD_FIRMWARE] = {"fabAmdCardFirmware", .type = COLUMN_TEXT, .size = AMD_TEXT_SIZE},
    [AMD_CARD_PCI_ADDRESS] = {"fabAmdCardPciAddress", .type = COLUMN_TEXT, .size = PCI_ADDRESS_SIZE},
    [AMD_CARD_STATE] = {"fabAmdCardState", .type = COLUMN_INTEGER, FRESH_STATE, "unknown",
                        LABELS({CARD_PRESENT, "present"}, {CARD_MISSING, "missing"},
                               {CARD_UNKNOWN, "unknown"})},
};

const struct table amd_card_table = {"fabAmdCardTable", OBJECT_ID(FAB_AMD_MIB, 2, 1), 1,
                                     TABLE_COLUMNS(card_columns)};

static const struct column port_columns[] = {
    [AMD_PORT_NAME] = {"fabAmdPortName", .type = COLUMN_TEXT, .size = PORT_NAME_SIZE},
    [AMD_PORT_LABEL] = {"fabAmdPortLabel", .type = COLUMN_TEXT, .size = AMD_TEXT_SIZE},
    [AMD_PORT_CARD] = {"fabAmdPortCardIndex", .type = COLUMN_INTEGER},
    [AMD_PORT_PCI_ADDRESS] = {"fabAmdPortPciAddress", .type = COLUMN_TEXT, .size = PCI_ADDRESS_SIZE},
    [AMD_PORT_NUMBER] = {"fabAmdPortNumber", .type = COLUMN_GAUGE},
    [AMD_PORT_MAC] = {"fabAmdPortMacAddress", .type = COLUMN_ADDRESS, .size = 6},
    [AMD_PORT_ADMIN_STATE] = {"fabAmdPortAdminState", .type = COLUMN_INTEGER, FRESH_STATE, "unknown",
                              state_labels},
    [AMD_PORT_OPER_STATE] = {"fabAmdPortOperState", .type = COLUMN_INTEGER, FRESH_STATE, "unknown",
                             state_labels},
    [AMD_PORT_SPEED] = {"fabAmdPortSpeed", .type = COLUMN_GAUGE, FRESH_STATE},
    [AMD_PORT_MTU] = {"fabAmdPortMtu", .type = COLUMN_GAUGE, FRESH_STATE},
    [AMD_PORT_LINK_DOWNS] = {"fabAmdPortLinkDownEvents", .type = COLUMN_COUNTER64, FRESH_STATE,
                             .key = "number_of_link_down_events"},
    [AMD_PORT_TX_KBPS] = {"fabAmdPortTxKbps", .type = COLUMN_GAUGE, FRESH_DERIVED, .key = "tx_bps"},
    [AMD_PORT_RX_KBPS] = {"fabAmdPortRxKbps", .type = COLUMN_GAUGE, FRESH_DERIVED, .key = "rx_bps"},
    [AMD_PORT_TX_PPS] = {"fabAmdPortTxPps", .type = COLUMN_GAUGE, FRESH_DERIVED, .key = "tx_pps"},
    [AMD_PORT_RX_PPS] = {"fabAmdPortRxPps", .type = COLUMN_GAUGE, FRESH_DERIVED, .key = "rx_pps"},
    [AMD_PORT_SAMPLE_AGE] = {"fabAmdPortSampleAge", .type = COLUMN_AGE},
    [AMD_PORT_DISCONTINUITY] = {"fabAmdPortDiscontinuityTime", .type = COLUMN_TIMESTAMP},
    AMD_PORT_COUNTERS(PORT_COLUMN)};

const struct table amd_port_table = {"fabAmdPortTable", OBJECT_ID(FAB_AMD_MIB, 3, 1), 1,
                                     TABLE_COLUMNS(port_columns)};

static const struct column lif_columns[] = {
    [AMD_LIF_NAME] = {"fabAmdLifName", .type = COLUMN_TEXT, .size = AMD_TEXT_SIZE},
    [AMD_LIF_ID] = {"fabAmdLifId", .type = COLUMN_TEXT, .size = AMD_ID_SIZE},
    [AMD_LIF_CARD] = {"fabAmdLifCardIndex", .type = COLUMN_INTEGER},
    [AMD_LIF_MAC] = {"fabAmdLifMacAddress", .type = COLUMN_ADDRESS, .size = 6},
    [AMD_LIF_ADMIN_STATE] = {"fabAmdLifAdminState", .type = COLUMN_INTEGER, FRESH_STATE, "unknown",
                             state_labels},
    [AMD_LIF_OPER_STATE] = {"fabAmdLifOperState", .type = COLUMN_INTEGER, FRESH_STATE, "unknown",
                            state_labels},
    [AMD_LIF_IF_INDEX] = {"fabAmdLifIfIndex", .type = COLUMN_INTEGER, FRESH_STATE},
    [AMD_LIF_SAMPLE_AGE] = {"fabAmdLifSampleAge", .type = COLUMN_AGE},
    [AMD_LIF_DISCONTINUITY] = {"fabAmdLifDiscontinuityTime", .type = COLUMN_TIMESTAMP},
    AMD_LIF_COUNTERS(LIF_COLUMN)};

const struct table amd_lif_table = {"fabAmdLifTable", OBJECT_ID(FAB_AMD_MIB, 4, 1), 1,
                                    TABLE_COLUMNS(lif_columns)};

static const struct column total_columns[] = {
    [AMD_QP_NAME] = {"fabAmdLifQpName", .type = COLUMN_TEXT, .size = AMD_TEXT_SIZE},
    [AMD_QP_SAMPLE_AGE] = {"fabAmdLifQpSampleAge", .type = COLUMN_AGE},
    [AMD_QP_DISCONTINUITY] = {"fabAmdLifQpDiscontinuityTime", .type = COLUMN_TIMESTAMP},
    [AMD_LIF_QP_COUNT] = {"fabAmdLifQpCount", .type = COLUMN_GAUGE, FRESH_COUNTERS},
    AMD_QP_VALUES(TOTAL_COLUMN)};

const struct table amd_lif_qp_table = {"fabAmdLifQpTable", OBJECT_ID(FAB_AMD_MIB, 5, 1), 1,
                                       TABLE_COLUMNS(total_columns)};

static const struct column qp_columns[] = {
    [AMD_QP_NAME] = {"fabAmdQpName", .type = COLUMN_TEXT, .size = AMD_TEXT_SIZE},
    [AMD_QP_SAMPLE_AGE] = {"fabAmdQpSampleAge", .type = COLUMN_AGE},
    [AMD_QP_DISCONTINUITY] = {"fabAmdQpDiscontinuityTime", .type = COLUMN_TIMESTAMP},
    AMD_QP_VALUES(QP_COLUMN)};

const struct table amd_qp_table = {"fabAmdQpTable", OBJECT_ID(FAB_AMD_MIB, 6, 1), 2,
                                   TABLE_COLUMNS(qp_columns)};

_Static_assert(COUNT_OF(port_columns) <= TABLE_MAX_COLUMNS, "the widest table must fit a row's bitmap");
_Static_assert(COUNT_OF(port_columns) == AMD_FIRST_COUNTER + AMD_PORT_COUNTER_COUNT, "number them in a row");
_Static_assert(COUNT_OF(lif_columns) == AMD_FIRST_COUNTER + AMD_LIF_COUNTER_COUNT, "number them in a row");
_Static_assert(COUNT_OF(qp_columns) == AMD_FIRST_COUNTER + AMD_QP_VALUE_COUNT, "number them in a row");
