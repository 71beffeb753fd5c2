#include "fabric-snmpd/snmp/probe.h"

#include "netsnmp.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

enum { WAIT_S = 2 };

/* RFC 2741, sections 6.1 and 6.2.11. */
enum { HEADER_SIZE = 20, AGENTX_VERSION = 1, PING_PDU = 13, RESPONSE_PDU = 18 };

const char *probe_agentx_address(const char *address)
{
    return address ?: NETSNMP_AGENTX_SOCKET;
}

/* A stopped snmpd still accepts connections. A running one answers a Ping outside a session with "notOpen".
 */
static int ping(int fd)
{
    uint8_t pdu[2 * HEADER_SIZE] = {AGENTX_VERSION, PING_PDU};
    if (send(fd, pdu, HEADER_SIZE, MSG_NOSIGNAL) < 0)
        return -errno;
    ssize_t size = recv(fd, pdu, sizeof pdu, 0);
    if (size < 0)
        return -errno;
    return size >= 2 && pdu[0] == AGENTX_VERSION && pdu[1] == RESPONSE_PDU ? 0 : -EPROTO;
}

static void interrupt(UNUSED int signal)
{
}

int probe_agentx(const char *address)
{
    /* The library's connect() has no time limit of its own. */
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt}, NULL);
    alarm(WAIT_S);
    address = probe_agentx_address(address);
    errno = 0;
    netsnmp_transport *transport =
        netsnmp_tdomain_transport_full("agentx", address, 0, *address == '/' ? "unix" : "tcp", ":705");
    int error = transport ? ping(transport->sock) : -(errno ?: EINVAL);
    alarm(0);
    if (transport) {
        transport->f_close(transport);
        netsnmp_transport_free(transport);
    }
    return error == -EINTR ? -ETIMEDOUT : error;
}
