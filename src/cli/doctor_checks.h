/* The checks of `doctor`. Each prints its findings. They run in this order, and note what later ones need. */
#pragma once

#include "doctor_output.h"
#include "doctor_service.h"

#include "fabric-snmpd/query/tree.h"
#include "fabric-snmpd/util/clock.h"

/* `doctor` often follows a restart at once. The daemon is given this long to catch up before it is blamed. */
enum { DOCTOR_PATIENCE_MS = 3000, DOCTOR_RETRY_MS = 100 };

struct doctor {
    const struct settings *settings;
    const struct service *service;
    bool has_credentials;
    char data_dir[PATH_MAX]; /* such as /usr/share */

    bool is_running;
    struct view view; /* of the running daemon */
    bool has_master;  /* the AgentX socket does not fail to answer */
    bool is_registered;
};

/* Pauses and returns true, until DOCTOR_PATIENCE_MS after `since_ms`. */
static inline bool doctor_waits(int64_t since_ms)
{
    int64_t now_ms = clock_now_ms();
    if (now_ms >= since_ms + DOCTOR_PATIENCE_MS)
        return false;
    clock_sleep_until(now_ms + DOCTOR_RETRY_MS);
    return true;
}

/* doctor_daemon.c */
void check_daemon(struct doctor *doctor);
void check_collectors(struct doctor *doctor);

/* doctor_hardware.c: the devices, umad and nicctl. */
void check_hardware(struct doctor *doctor);

/* doctor_lldp.c */
void check_lldp(struct doctor *doctor);

/* doctor_health.c: the verdict, and the memory. */
void check_health(struct doctor *doctor);

/* doctor_subnet.c */
void check_subnet(struct doctor *doctor);

/* doctor_agentx.c */
void check_agentx(struct doctor *doctor);
void check_registration(struct doctor *doctor);

/* doctor_view.c */
void check_view(struct doctor *doctor);
void check_names(const struct doctor *doctor);
