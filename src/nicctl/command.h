/* Running nicctl. Its only verb here is `show`, in the forms that AMD's own exporter uses. */
#pragma once

#include "command_list.h"
#include "splitter.h"

#include "fabric-snmpd/store/publisher.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/settings.h"

struct output {
    struct splitter splitter; /* the caller may set a taker; the rest starts zero */
    json_object *cards;       /* the document's list of cards */
    json_object *card;        /* the card that was asked about */
    bool is_clean;            /* nicctl exited with 0, so a card that it does not list is not there */
    char error[MESSAGE_SIZE];
};

/*
 * Runs a command. `card_id` has passed fields_id, or is NULL for a command about all cards. The exit status
 * says little, so the output is judged: false, with `error` set, unless it holds a whole document.
 * The caller frees output->splitter either way.
 */
bool command_run(const struct settings *settings, enum command command, const char *card_id,
                 struct output *output);

/* The words of a command, for a message: "show port statistics". */
const char *command_name(enum command command);

/* Starts zero. */
struct presence {
    bool was_seen;
    int64_t absent_since_ms;
};

/*
 * Whether the collector should end because nicctl is not installed, in which case this publishes that there
 * is no hardware. A short absence, as during an upgrade, is only a failure.
 */
bool command_is_gone(const struct settings *settings, struct publisher *publisher, struct presence *presence);
