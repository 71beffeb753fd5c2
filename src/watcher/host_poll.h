/* Reading the error counters of the hosts' own ends, by LID. */
#pragma once

#include "protocol.h"

enum host_step { HOST_READ, HOST_ASK_AGAIN, HOST_FAILED };

/* A technology's part in it. */
struct host_reader {
    /* How seldom a host is read while it has no news. */
    unsigned quiet_sweeps;

    /* The next request for the host at a port. */
    struct request (*ask)(struct destination to, const struct switch_port *port);

    /* Takes any reply to it. With HOST_READ it has filled the sample, which comes as a SOURCE_WIDE_MAD. */
    enum host_step (*take)(struct switch_port *port, struct reply *reply, struct sample *sample,
                           uint8_t *quality);
};

/* Reads the hosts whose switches have given their counters. */
void host_poll_run(struct sweep *sweep);
