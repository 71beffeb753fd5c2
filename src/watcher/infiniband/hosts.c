/* Reading the error counters of an InfiniBand host. */
#include "infiniband.h"

static enum counter_source source_of(const struct host_end *host)
{
    return host->capabilities.wide_errors ? SOURCE_WIDE_MAD : SOURCE_NARROW_MAD;
}

static struct request ask(struct destination to, const struct switch_port *port)
{
    const struct host_end *host = port->host;
    return host->capabilities.known
               ? pma_ask_counters(to, port->far.port, source_of(host), &host->capabilities)
               : pma_ask_class_info(to);
}

static enum host_step take(struct switch_port *port, struct reply *reply, struct sample *sample,
                           uint8_t *quality)
{
    struct pma_capabilities *capabilities = &port->host->capabilities;
    if (reply->kind == REPLY_REFUSED && capabilities->known && capabilities->wide_errors) {
        capabilities->wide_errors = false;
        return HOST_ASK_AGAIN;
    }
    if (reply->kind != REPLY_GOOD)
        return HOST_FAILED;
    if (!capabilities->known) {
        *capabilities = pma_decode_class_info(reply);
        return HOST_ASK_AGAIN;
    }
    *quality = 0;
    sample->source = source_of(port->host);
    return pma_decode_counters(reply, port->far.port, capabilities, sample) ? HOST_READ : HOST_FAILED;
}

const struct host_reader infiniband_hosts = {.quiet_sweeps = 1, ask, take};
