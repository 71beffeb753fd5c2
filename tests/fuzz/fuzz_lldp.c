/* The decoder of LLDP frames, and the naming of a far end by a series of them. */
#include "fuzz.h"

#include "ports/lldp_neighbour.h"

#include "fabric-snmpd/link/far_end.h"

static void take(struct lldp_neighbour *neighbour, const uint8_t *data, size_t size)
{
    struct lldp_frame frame;
    struct far_names names;
    if (!lldp_frame_decode(data, size, &frame))
        return;
    require_printable(frame.sender.name, sizeof frame.sender.name - 1);
    require_printable(frame.sender.port, sizeof frame.sender.port - 1);
    require(*frame.sender.name && *frame.sender.port && frame.sender.kind <= NODE_ROUTER);
    lldp_neighbour_take(neighbour, &frame, 1);
    far_end_name_by_texts(&names, frame.sender.name, frame.sender.port);
    require_printable(names.both, sizeof names.both - 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct lldp_neighbour neighbour = {0};
    take(&neighbour, data, size);
    take(&neighbour, data + size / 2, size - size / 2);
    return 0;
}
