#include "fabric-snmpd/daemon/privileges.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/log.h"

#include <errno.h>
#include <string.h>
#include <sys/capability.h>
#include <sys/prctl.h>

void privileges_drop(bool keeps_net_admin)
{
    static const cap_value_t net_admin = CAP_NET_ADMIN;
    cap_t kept = allocated(cap_get_proc());
    cap_flag_value_t is_held = CAP_CLEAR;
    if (keeps_net_admin)
        cap_get_flag(kept, net_admin, CAP_PERMITTED, &is_held);
    cap_clear(kept);
    cap_set_flag(kept, CAP_PERMITTED, 1, &net_admin, is_held);
    cap_set_flag(kept, CAP_EFFECTIVE, 1, &net_admin, is_held);
    /* This needs CAP_SETPCAP. Without it, no_new_privs alone keeps the bounding set out of reach. */
    for (cap_value_t capability = 0; cap_get_bound(capability) >= 0; capability++)
        cap_drop_bound(capability);
    if (cap_set_proc(kept) || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        log_fatal("cannot drop privileges: %s", strerror(errno));
    cap_free(kept);
}
