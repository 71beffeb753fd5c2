#include "fabric-snmpd/subnet/watcher.h"

const char *watcher_refusal(const struct port_description *port)
{
    char state[32];
    if (port->is_excluded)
        return "--exclude leaves it out";
    if (port->technology == TECHNOLOGY_OMNI_PATH)
        return "it is Omni-Path, whose switches cannot be watched";
    if (port->technology != TECHNOLOGY_INFINIBAND)
        return "it is not InfiniBand";
    if (port->is_vf)
        return "it is a VF, which may send no SMP";
    sysfs_read(description_folders(port).port, "state", state, sizeof state);
    return text_starts_with(state, "1:") ? "its link is down" : NULL;
}
