/*
 * The bytes of a state file, which every later version must be able to read. A number has seven bits in each
 * byte, lowest first, and the top bit set in all bytes but its last. Each item starts with such a number: its
 * tag in the low two bits, and above them the place of its name among the names that the file has defined so
 * far. The last eight bytes are a checksum.
 */
#pragma once

#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/hash.h"

enum state_tag {
    TAG_RECORD = 0, /* starts a record of that kind */
    TAG_NUMBER = 1, /* a number follows */
    TAG_BYTES = 2,  /* a length follows, and that many bytes */
    TAG_NAME = 3,   /* the same: they define the next name, and end in a NUL */
};

enum { TAG_BITS = 2, STATE_BLOCK_BYTES = 1 << 15 };

/* The checksum continues this over each whole block, and then over the rest. */
static inline uint64_t state_seed(void)
{
    return hash_text(run_dir_boot_seed(), "state by name");
}
