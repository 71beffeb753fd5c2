#include "fabric-snmpd/daemon/privileges.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/log.h"

#include <errno.h>
#include <string.h>
#include <sys/capability.h>
#include <sys/prctl.h>

void privileges_drop(void)
{
    /* This needs CAP_SETPCAP. Without it, no_new_privs alone keeps the bounding set out of reach. */
    for (cap_value_t capability = 0; capability < cap_max_bits(); capability++)
        cap_drop_bound(capability);
    cap_t none = allocated(cap_init());
    if (cap_set_proc(none) || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        log_fatal("cannot drop privileges: %s", strerror(errno));
    cap_free(none);
}
