#include "fabric-snmpd/mib/subnet_mib.h"

#include <string.h>

static const char prefix[] = "sw-";

struct context_name context_name_of(uint64_t guid)
{
    struct context_name name = {0};
    memcpy(name.text, prefix, sizeof prefix);
    for (size_t i = CONTEXT_SIZE - 1; i-- >= sizeof prefix; guid >>= 4)
        name.text[i] = "0123456789abcdef"[guid & 15];
    return name;
}

bool context_name_parse(const char *text, size_t length, uint64_t *guid)
{
    if (length != CONTEXT_SIZE - 1 || memcmp(text, prefix, sizeof prefix - 1) != 0)
        return false;
    *guid = 0;
    for (size_t i = sizeof prefix - 1; i < length; i++) {
        bool is_digit = text[i] >= '0' && text[i] <= '9';
        if (!is_digit && (text[i] < 'a' || text[i] > 'f'))
            return false;
        *guid = *guid << 4 | (uint64_t)(is_digit ? text[i] - '0' : text[i] - 'a' + 10);
    }
    return true;
}
