#include "netsnmp.h"

void netsnmp_load(void)
{
    library_load(NETSNMP_SONAME);
    library_load(NETSNMP_AGENT_SONAME);
}
