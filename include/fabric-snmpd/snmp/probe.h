/* Asking snmpd from outside, as a manager and as a subagent would, for `doctor`. Nothing is changed. */
#pragma once

#include "fabric-snmpd/store/table.h"

enum { PROBE_MAX_WORDS = 64 };

/* net-snmp's own flags, as pairs of words such as "-c" and "public". With none, nothing is asked. */
struct probe_flags {
    char *words[PROBE_MAX_WORDS];
    size_t count;
    char *agent; /* NULL for loopback */
};

/*
 * Starts net-snmp, and so comes before the rest. Wipes the secrets from the words, and so from `ps`.
 * Returns NULL, or what is wrong with the flags, without quoting a secret.
 */
const char *probe_init(const struct probe_flags *flags);

/* The address that probe_get asks. */
const char *probe_agent(void);

bool probe_is_v1(void);

enum probe_answer {
    PROBE_VALUE,
    PROBE_NO_INSTANCE,
    PROBE_NO_OBJECT, /* outside the view, or not registered: snmpd does not tell these apart */
    PROBE_SILENCE,
    PROBE_ERROR,
};

/* One GET. After PROBE_ERROR, `error` says why. */
enum probe_answer probe_get(const struct object_id *name, char *error, size_t size);

/* Whether the SNMP tools would find this MIB module without being told where. */
bool probe_has_module(const char *module);

/* `address`, or net-snmp's default if that is NULL. */
const char *probe_agentx_address(const char *address);

/* 0 if an AgentX master answers there within two seconds, else a negative errno. Opens no session. */
int probe_agentx(const char *address);
