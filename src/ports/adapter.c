#include "adapter.h"

static void set_mode(struct draft row, size_t speed_column, size_t width_column, struct pcie_mode mode)
{
    draft_set_known(row, speed_column, mode.mts);
    draft_set_known(row, width_column, mode.lanes);
}

struct draft adapter_add_row(const struct adapter *adapter, const struct port_description *description,
                             uint32_t index, struct snapshot *snapshot)
{
    struct draft row = rows_add(snapshot_rows(snapshot, &adapter_table), &index);
    draft_set_expiry(row, FRESH_STATE, adapter->expires_ms);
    draft_set_text(row, ADAPTER_NAME, description->name);
    draft_set_known_text(row, ADAPTER_MODEL, adapter->product.model);
    draft_set_known_text(row, ADAPTER_PART, adapter->product.part);
    draft_set_known_text(row, ADAPTER_SERIAL, adapter->product.serial);
    draft_set_known_text(row, ADAPTER_FIRMWARE, description->firmware);
    if (description->technology != TECHNOLOGY_OMNI_PATH)
        draft_set_known_text(row, ADAPTER_BOARD, description->board_id);
    if (adapter->has_numa_node)
        draft_set(row, ADAPTER_NUMA_NODE, adapter->numa_node);
    if (adapter->has_temperature)
        draft_set_signed(row, ADAPTER_TEMPERATURE, adapter->temperature);
    if (adapter->temperature_limit)
        draft_set_signed(row, ADAPTER_TEMPERATURE_LIMIT, adapter->temperature_limit);
    const struct pcie_link *link = pcie_worst(&adapter->pcie);
    if (link) {
        draft_set_text(row, ADAPTER_PCIE_ADDRESS, link->address);
        set_mode(row, ADAPTER_PCIE_SPEED, ADAPTER_PCIE_WIDTH, link->now);
        set_mode(row, ADAPTER_PCIE_BEST_SPEED, ADAPTER_PCIE_BEST_WIDTH, link->best);
        set_mode(row, ADAPTER_PCIE_CARD_SPEED, ADAPTER_PCIE_CARD_WIDTH, link->own);
    }
    return row;
}
