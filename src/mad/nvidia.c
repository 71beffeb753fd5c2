#include "fabric-snmpd/mad/nvidia.h"

#include "fabric-snmpd/util/text.h"

enum { MCIA_AT_PAGE = 5, MCIA_AT_OFFSET = 7, MCIA_AT_SIZE = 11, MCIA_AT_BYTES = 16 };

#define REGISTER(name, destination, ...)                                                                     \
    ((struct request){#name, CLASS_NVIDIA, .attribute = NVIDIA_ACCESS_REGISTER, .reply_bytes = IB_MAD_BYTES, \
                      .modifier = NVIDIA_##name, .data = {__VA_ARGS__}, .to = (destination)})

static const uint8_t *register_of(const struct reply *reply)
{
    return reply->mad + REGISTER_OFFSET;
}

static uint16_t word_at(const struct reply *reply, size_t offset)
{
    return (uint16_t)big_endian(register_of(reply) + offset, 2);
}

struct request nvidia_ask_general_info(struct destination to)
{
    return (struct request){"GeneralInfo", CLASS_NVIDIA, .attribute = NVIDIA_GENERAL_INFO,
                            .reply_bytes = IB_MAD_BYTES, .to = to};
}

struct nvidia_general_info nvidia_decode_general_info(const struct reply *reply)
{
    enum { AT_UPTIME = 60, AT_PSID = 80, AT_FIRMWARE = 100, AT_CAPABILITIES = 160, HAS_REGISTERS = 1 << 20 };
    const uint8_t *mad = reply->mad;
    struct nvidia_general_info info = {big_endian(mad + AT_CAPABILITIES, 4) & HAS_REGISTERS,
                                       .uptime_s = (uint32_t)big_endian(mad + AT_UPTIME, 4)};
    unsigned major = (unsigned)big_endian(mad + AT_FIRMWARE, 4);
    if (major)
        TEXT_FORMAT(info.firmware, "%u.%u.%04u", major, (unsigned)big_endian(mad + AT_FIRMWARE + 4, 4),
                    (unsigned)big_endian(mad + AT_FIRMWARE + 8, 4));
    text_copy_field(info.board_id, sizeof info.board_id, mad + AT_PSID, sizeof info.board_id - 1);
    return info;
}

/* Each function of a card has its own port as local port 1. */
struct request nvidia_ask_module_number(struct destination to)
{
    return REGISTER(PMLP, to, [1] = 1);
}

bool nvidia_decode_module_number(const struct reply *reply, uint8_t *module)
{
    enum { AT_WIDTH = 3, AT_MODULE = 7 };
    *module = register_of(reply)[AT_MODULE];
    return register_of(reply)[AT_WIDTH];
}

uint8_t nvidia_decode_module_lanes(const struct reply *reply)
{
    enum { AT_WIDTH = 3, AT_FIRST_LANE = 5, LANE_BYTES = 4, MOST_LANES = 8 };
    const uint8_t *bytes = register_of(reply);
    unsigned lanes = 0;
    for (size_t nth = 0; nth < MIN(bytes[AT_WIDTH], MOST_LANES); nth++)
        lanes |= 1U << (bytes[AT_FIRST_LANE + nth * LANE_BYTES] & 0xf);
    return lanes <= UINT8_MAX && __builtin_popcount(lanes) == bytes[AT_WIDTH] ? (uint8_t)lanes : 0;
}

struct request nvidia_ask_module_bytes(struct destination to, uint8_t module, unsigned page, unsigned offset,
                                       unsigned size)
{
    enum { I2C_ADDRESS = 0x50 };
    return REGISTER(MCIA, to, [1] = module, [4] = I2C_ADDRESS, [MCIA_AT_PAGE] = (uint8_t)page,
                    [MCIA_AT_OFFSET] = (uint8_t)offset, [MCIA_AT_SIZE] = (uint8_t)size);
}

const uint8_t *nvidia_decode_module_bytes(const struct reply *reply)
{
    enum { AT_STATUS = 3 };
    return register_of(reply)[AT_STATUS] ? NULL : register_of(reply) + MCIA_AT_BYTES;
}

struct module_part nvidia_find_module_part(const uint8_t *request)
{
    const uint8_t *asked = request + REGISTER_OFFSET;
    return (struct module_part){.page = asked[MCIA_AT_PAGE],
                                .offset = asked[MCIA_AT_OFFSET],
                                .size = asked[MCIA_AT_SIZE],
                                .reply_offset = REGISTER_OFFSET + MCIA_AT_BYTES};
}

struct request nvidia_ask_module_info(struct destination to, uint8_t port)
{
    enum { BY_INFINIBAND_NUMBER = 0x40, MODULE_PAGE = 3 };
    return REGISTER(PDDR, to, [1] = port, [2] = BY_INFINIBAND_NUMBER, [7] = MODULE_PAGE);
}

struct request nvidia_ask_temperature(struct destination to)
{
    return REGISTER(MTMP, to, 0);
}

void nvidia_decode_temperature(const struct reply *reply, int32_t *now, int32_t *limit)
{
    enum { AT_NOW = 6, AT_LIMIT = 14, EIGHTH = 125 };
    *now = (int16_t)word_at(reply, AT_NOW) * EIGHTH;
    *limit = (int16_t)word_at(reply, AT_LIMIT) * EIGHTH;
}

struct request nvidia_ask_product(struct destination to)
{
    return REGISTER(MSGI, to, 0);
}

struct nvidia_product nvidia_decode_product(const struct reply *reply)
{
    enum { AT_SERIAL = 0, AT_PART = 32, AT_MODEL = 64 };
    struct nvidia_product product;
    text_copy_field(product.serial, sizeof product.serial, register_of(reply) + AT_SERIAL,
                    sizeof product.serial - 1);
    text_copy_field(product.part, sizeof product.part, register_of(reply) + AT_PART, sizeof product.part - 1);
    text_copy_field(product.model, sizeof product.model, register_of(reply) + AT_MODEL,
                    sizeof product.model - 1);
    return product;
}

struct request nvidia_ask_fans(struct destination to)
{
    return REGISTER(MFCR, to, 0);
}

uint16_t nvidia_decode_fans(const struct reply *reply)
{
    return word_at(reply, 4);
}

struct request nvidia_ask_fan_faults(struct destination to)
{
    return REGISTER(FORE, to, 0);
}

void nvidia_decode_fan_faults(const struct reply *reply, uint16_t *too_slow, uint16_t *too_fast)
{
    *too_slow = word_at(reply, 0);
    *too_fast = word_at(reply, 4);
}

struct request nvidia_ask_fan_speed(struct destination to, uint8_t fan)
{
    return REGISTER(MFSM, to, fan);
}

uint16_t nvidia_decode_fan_rpm(const struct reply *reply)
{
    return word_at(reply, 6);
}
