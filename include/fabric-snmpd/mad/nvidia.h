/*
 * NVIDIA's registers, by the vendor MAD's Get form. Even a Get can clear counters or lock a page, by a bit in
 * the request, so a request has nothing but a register's indexes. The layouts are mstflint's; no firmware has
 * answered these.
 */
#pragma once

#include "fabric-snmpd/mad/request.h"

enum { NVIDIA_VENDOR_ID = 0x0002c9 };

/* The attributes, and the registers, whose number is the modifier of the second. */
enum { NVIDIA_GENERAL_INFO = 0x17, NVIDIA_ACCESS_REGISTER = 0x51 };
enum {
    NVIDIA_PMLP = 0x5002,
    NVIDIA_PDDR = 0x5031,
    NVIDIA_MFCR = 0x9001,
    NVIDIA_MFSM = 0x9003,
    NVIDIA_FORE = 0x9007,
    NVIDIA_MTMP = 0x900a,
    NVIDIA_MCIA = 0x9014,
    NVIDIA_MSGI = 0x9021,
};

struct request nvidia_ask_general_info(struct destination to);

struct nvidia_general_info {
    bool has_registers;
    uint32_t uptime_s;
    char firmware[3 * sizeof "4294967295"], board_id[17];
};

struct nvidia_general_info nvidia_decode_general_info(const struct reply *reply);

/* PMLP: which module a card's port has. False if it has no lane. */
struct request nvidia_ask_module_number(struct destination to);
bool nvidia_decode_module_number(const struct reply *reply, uint8_t *module);

/* From the same reply: a bit for each of the module's lanes that the port has; 0 if that is not known. */
uint8_t nvidia_decode_module_lanes(const struct reply *reply);

/* MCIA: a module's own bytes. The decoder gives NULL if the firmware could not read them. */
enum { MOST_MODULE_BYTES = 48 };
struct request nvidia_ask_module_bytes(struct destination to, uint8_t module, unsigned page, unsigned offset,
                                       unsigned size);
const uint8_t *nvidia_decode_module_bytes(const struct reply *reply);

/* What such a request asks for, once it is encoded. */
struct module_part nvidia_find_module_part(const uint8_t *request);

/* PDDR: what a switch's firmware knows of the module in a port. eeprom_decode_register takes the register. */
struct request nvidia_ask_module_info(struct destination to, uint8_t port);

/* MTMP, of the chip, in thousandths of a degree. 0 is unknown. */
struct request nvidia_ask_temperature(struct destination to);
void nvidia_decode_temperature(const struct reply *reply, int32_t *now, int32_t *limit);

/* MSGI. */
struct request nvidia_ask_product(struct destination to);

struct nvidia_product {
    char serial[25], part[21], model[65];
};

struct nvidia_product nvidia_decode_product(const struct reply *reply);

/* MFCR, FORE and MFSM. A set of fans has a bit for each tachometer. */
enum { MOST_FANS = 16 };
struct request nvidia_ask_fans(struct destination to);
uint16_t nvidia_decode_fans(const struct reply *reply);
struct request nvidia_ask_fan_faults(struct destination to);
void nvidia_decode_fan_faults(const struct reply *reply, uint16_t *too_slow, uint16_t *too_fast);
struct request nvidia_ask_fan_speed(struct destination to, uint8_t fan);
uint16_t nvidia_decode_fan_rpm(const struct reply *reply);
