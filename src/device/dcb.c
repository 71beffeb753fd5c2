#include "fabric-snmpd/device/dcb.h"

#include "netlink.h"

#include "fabric-snmpd/util/tap.h"

#include <errno.h>
#include <linux/dcbnl.h>
#include <linux/rtnetlink.h>

static bool maps_a_dscp(const struct nlattr *applications)
{
    const struct nlattr *entry;
    mnl_attr_for_each_nested (entry, applications) {
        const struct dcb_app *application = mnl_attr_get_payload(entry);
        if (mnl_attr_get_payload_len(entry) >= sizeof *application &&
            application->selector == IEEE_8021QAZ_APP_SEL_DSCP)
            return true;
    }
    return false;
}

static int ask(const char *netdev, uint8_t command, struct netlink_message *message)
{
    const struct dcbmsg get = {AF_UNSPEC, command, 0};
    mnl_attr_put_strz(netlink_begin(message, RTM_GETDCB, &get, sizeof get), DCB_ATTR_IFNAME, netdev);
    return netlink_exchange(NETLINK_ROUTE, message);
}

static int check_host_is_in_charge(const char *netdev, struct netlink_message *message)
{
    int error = ask(netdev, DCB_CMD_GDCBX, message);
    const struct nlattr *mode = error ? NULL : netlink_find(message, sizeof(struct dcbmsg), DCB_ATTR_DCBX, 1);
    return mode && mnl_attr_get_u8(mode) & DCB_CAP_DCBX_HOST ? 0 : error ?: -EOPNOTSUPP;
}

int dcb_read(const char *netdev, bool only_hosts, struct dcb_settings *settings)
{
    struct netlink_message message;
    int error = (only_hosts ? check_host_is_in_charge(netdev, &message) : 0)
                    ?: ask(netdev, DCB_CMD_IEEE_GET, &message);
    const struct nlattr *ieee =
        error ? NULL : netlink_find(&message, sizeof(struct dcbmsg), DCB_ATTR_IEEE, 0);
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
