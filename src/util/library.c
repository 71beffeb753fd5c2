#include "fabric-snmpd/util/library.h"

#include "fabric-snmpd/util/log.h"

#include <dlfcn.h>

void library_load(const char *soname)
{
    if (!dlopen(soname, RTLD_LAZY | RTLD_GLOBAL))
        log_fatal("cannot load %s: %s", soname, dlerror());
}

void *library_find(const char *name)
{
    void *function = dlsym(RTLD_DEFAULT, name);
    if (!function)
        log_fatal("the installed libraries lack %s; build fabric-snmpd against them", name);
    return function;
}
