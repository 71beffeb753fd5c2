#include "fabric-snmpd/device/dcb.h"

#include "netlink.h"

#include "fabric-snmpd/util/tap.h"

#include <errno.h>
#include <linux/dcbnl.h>
#include <linux/rtnetlink.h>

static bool maps_a_dscp(const struct nlattr *applications)
{
    const struct nlattr *entry;
    mnl_attr_for_each_nested(entry, applications)
    {
        const struct dcb_app *application = mnl_attr_get_payload(entry);
        if (mnl_attr_get_payload_len(entry) >= sizeof *application &&
            application->selector == IEEE_8021QAZ_APP_SEL_DSCP)
            return true;
    }
    return false;
}

int dcb_read(const char *netdev, struct dcb_settings *settings)
{
    const struct dcbmsg get = {AF_UNSPEC, DCB_CMD_IEEE_GET, 0};
    struct netlink_message message;
    mnl_attr_put_strz(netlink_begin(&message, RTM_GETDCB, &get, sizeof get), DCB_ATTR_IFNAME, netdev);
    int error = netlink_exchange(NETLINK_ROUTE, &message);
    const struct nlattr *ieee = error ? NULL : netlink_find(&message, sizeof get, DCB_ATTR_IEEE, 0);
    /* The kernel leaves out whatever the driver has failed to give. */
    const struct nlattr *pfc = netlink_find_in(ieee, DCB_ATTR_IEEE_PFC, sizeof(struct ieee_pfc)),
                        *applications = netlink_find_in(ieee, DCB_ATTR_IEEE_APP_TABLE, 0);
    *settings = (struct dcb_settings){
        .has_pfc = pfc,
        .pfc_priorities =
            pfc ? ((const uint8_t *)mnl_attr_get_payload(pfc))[offsetof(struct ieee_pfc, pfc_en)] : 0,
        .has_dscp_map = applications && maps_a_dscp(applications)};
    error = applications ? 0 : error ?: -EBADMSG;
    TAP(TAP_DCB, netdev, .error = -error, settings, error ? 0 : sizeof *settings);
    return error;
}
