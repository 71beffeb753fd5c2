/* agent_alone SOCKET RUN_DIR: the daemon's agent without its supervisor, so that callgrind counts only it. */
#include "fabric-snmpd/snmp/agent.h"

int main(int argc, char **argv)
{
    if (argc == 3)
        agent_run(&(struct settings){.agentx_socket = argv[1], .run_dir = argv[2]});
    return 2;
}
