/* agent_alone SOCKET RUN_DIR [switches]: the daemon's agent without its supervisor, so that callgrind counts
 * only it. */
#include "fabric-snmpd/snmp/agent.h"

int main(int argc, char **argv)
{
    if (argc == 3 || argc == 4)
        agent_run(&(struct settings){.agentx_socket = argv[1],
                                     .run_dir = argv[2],
                                     .watched = {&(struct port_rule){"*", 0}, argc == 4}});
    return 2;
}
