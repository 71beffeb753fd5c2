/* The names are those of Linux 6.12. */
#include "fabric-snmpd/device/detail_maps.h"

#include "fabric-snmpd/mib/diagnostics_mib.h"

// clang-format off
static const struct detail_line mlx5[] = {
    {BIT_CORRECTED,    "rx_corrected_bits_phy",    0},
    {BIT_ERRORS_LEFT,  "rx_pcs_symbol_err_phy",    0},
    {BIT_ERRORS_LEFT,  "rx_symbol_errors_phy",     0},
    {LANE_ERRORS,      "rx_err_lane_#_phy",        1},
    {PAUSE_FRAMES_IN,  "rx_prio#_pause",           0},
    {PAUSE_FRAMES_OUT, "tx_prio#_pause",           0},
    {PAUSE_TIME_IN,    "rx_prio#_pause_duration",  0},
    {PAUSE_TIME_OUT,   "tx_prio#_pause_duration",  0},
    {PAUSE_FRAMES_IN,  "rx_global_pause",          WHOLE_LINK},
    {PAUSE_FRAMES_OUT, "tx_global_pause",          WHOLE_LINK},
    {PAUSE_TIME_IN,    "rx_global_pause_duration", WHOLE_LINK},
    {PAUSE_TIME_OUT,   "tx_global_pause_duration", WHOLE_LINK},
    {0},
};

static const struct detail_line bnxt[] = {
    {BIT_CORRECTED,            "rx_corrected_bits",           0},
    {BIT_ERRORS_LEFT,          "rx_pcs_symbol_err",           0},
    {BIT_CORRECTED_BLOCKS,     "rx_fec_corrected_blocks",     0},
    {BIT_UNCORRECTABLE_BLOCKS, "rx_fec_uncorrectable_blocks", 0},
    {PAUSE_FRAMES_IN,          "rx_pfc_ena_frames_pri#",      0},
    {PAUSE_FRAMES_OUT,         "tx_pfc_ena_frames_pri#",      0},
    {PAUSE_TIME_IN,            "pfc_pri#_rx_duration_us",     0},
    {PAUSE_TIME_OUT,           "pfc_pri#_tx_duration_us",     0},
    {PAUSE_FRAMES_IN,          "rx_pause_frames",             WHOLE_LINK},
    {PAUSE_FRAMES_OUT,         "tx_pause_frames",             WHOLE_LINK},
    {0},
};

/* nicctl's keys are the same. Only nicctl has the FEC words. */
static const struct detail_line ionic[] = {
    {BIT_CORRECTED_BLOCKS,     "rsfec_correctable_word",   0},
    {BIT_UNCORRECTABLE_BLOCKS, "rsfec_uncorrectable_word", 0},
    {PAUSE_TIME_IN,            "rx_pripause_#_1us_count",  0},
    {PAUSE_TIME_OUT,           "tx_pripause_#_1us_count",  0},
    {PAUSE_FRAMES_IN,          "frames_rx_pause",          WHOLE_LINK},
    {PAUSE_FRAMES_OUT,         "frames_tx_pause",          WHOLE_LINK},
    {PAUSE_TIME_IN,            "rx_pause_1us_count",       WHOLE_LINK},
    {0},
};

static const struct detail_line ice[] = {
    {PAUSE_FRAMES_IN,  "rx_priority_#_xoff.nic", 0},
    {PAUSE_FRAMES_OUT, "tx_priority_#_xoff.nic", 0},
    {PAUSE_FRAMES_IN,  "link_xoff_rx.nic",       WHOLE_LINK},
    {PAUSE_FRAMES_OUT, "link_xoff_tx.nic",       WHOLE_LINK},
    {0},
};

static const struct detail_line i40e[] = {
    {PAUSE_FRAMES_IN,  "port.rx_priority_#_xoff_rx", 0},
    {PAUSE_FRAMES_OUT, "port.tx_priority_#_xoff_tx", 0},
    {PAUSE_FRAMES_IN,  "port.link_xoff_rx",          WHOLE_LINK},
    {PAUSE_FRAMES_OUT, "port.link_xoff_tx",          WHOLE_LINK},
    {0},
};
// clang-format on

const struct detail_map *detail_map_for(const char *driver)
{
    static const struct detail_map maps[] = {
        {"mlx5", mlx5, 64}, {"bnxt", bnxt, 0}, {"ionic", ionic, 0}, {"ice", ice, 32}, {"i40e", i40e, 0}};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        if (text_starts_with(driver, maps[i].driver))
            return &maps[i];
    return NULL;
}

static bool matches(const char *pattern, const char *name, unsigned *digit)
{
    for (*digit = 0; *pattern; pattern++, name++) {
        if (*pattern == '#' && *name >= '0' && *name <= '7')
            *digit = (unsigned)(*name - '0');
        else if (*pattern != *name || *pattern == '#')
            return false;
    }
    return !*name;
}

void detail_map_take(const struct detail_map *map, const char *name, uint64_t value,
                     struct detail_sample *sample)
{
    unsigned digit;
    for (const struct detail_line *line = map->lines; line->counter; line++)
        if (matches(line->name, name, &digit))
            detail_sample_add(sample, line->counter, line->number + digit, value, 64);
}
