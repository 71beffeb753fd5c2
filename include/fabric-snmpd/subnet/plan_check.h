/* The fabric against the file that --plan names. */
#pragma once

#include "fabric-snmpd/plan/plan_file.h"
#include "fabric-snmpd/subnet/plan_places.h"

/* All zeros is no plan. */
struct plan_check {
    struct plan_file file;
    struct plan_places places;
    uint64_t placed_for;   /* a hash of the switches and the file's version, as they then were */
    const char *unmatched; /* the kind of thing of which it matches none, such as "host"; else NULL */
    bool has_reviewed;
    char notice[MESSAGE_SIZE]; /* of the lines that are passed over, or "" */
};

/* Expects each planned cable between two switches, and sets the oddity of each port that goes against the
 * plan. Call it after cabling_review. */
void plan_check_review(struct plan_check *check, struct topology *topology, const struct guid_file *map,
                       int64_t now_ms);

/* For a port that is miscabled, what the plan has there and where its far end belongs. For one whose far
 * switch is absent, " to " and that far end. */
void plan_check_describe(const struct plan_check *check, const struct topology *topology,
                         const struct guid_file *map, const struct switch_port *port, char *text,
                         size_t size);

/* Whether a plan that fits the fabric has any of its cables to other switches. */
bool plan_check_has_trunks_of(const struct plan_check *check, const struct fabric_switch *sw);

void plan_check_free(struct plan_check *check);
