/* What an operator sets on a RoCE port, and that its peers should share. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* A set of them has bit N for setting N. Such sets are stored. */
enum roce_setting { SETTING_MTU, SETTING_PFC, SETTING_TRUST, SETTING_COUNT };

/* It is added to the bits of the priorities, so that none differs from unknown. */
enum { PFC_IS_KNOWN = 0x100 };

/* 0 is unknown. Trust is an enum trust. */
struct roce_settings {
    uint32_t of[SETTING_COUNT];
};

/* A finding carries them as one of its numbers. */
uint64_t roce_settings_pack(struct roce_settings settings);
struct roce_settings roce_settings_unpack(uint64_t number);

/* Appends those that are known: "MTU 9000, PFC on priority 3 and trust dscp". */
void roce_settings_describe(struct roce_settings settings, char *text, size_t size);

/* Whether it is what a driver starts with. */
bool roce_setting_is_default(enum roce_setting setting, uint32_t value);
