/* The verdicts on a switch's ports, on a switch and on a subnet. */
#pragma once

#include "fabric-snmpd/link/reason.h"
#include "fabric-snmpd/subnet/names.h"
#include "fabric-snmpd/subnet/plan_check.h"

/* What judging needs. */
struct judge {
    struct topology *topology;
    const struct guid_file *map;
    const struct settings *settings;
    struct moment moment;
    struct plan_check *plan;
};

/* Notes each switch's level, each port's health, and which end of each link raises its alert. */
void verdicts_judge_all(const struct judge *judge);

/* A port's verdict with its words. It points into itself, so it is not to be copied. */
struct port_verdict {
    struct verdict verdict;
    struct verdict host_end; /* what its host's counters show; `verdict` has those that are no notices too */
    struct subject subject, host_subject;
    char name[NODE_TEXT_SIZE + sizeof "/255"];
    struct reason reason;
    struct far_names far; /* if the port has a far end */
    char module_alarm[MESSAGE_SIZE], module_warning[MESSAGE_SIZE], plan[MESSAGE_SIZE];
};

/* Every port must have been judged since the last change. */
void verdicts_explain_port(const struct judge *judge, struct switch_port *port, struct port_verdict *result);

/* On the switch itself. Its ports have their own verdicts. */
struct finding verdicts_judge_switch(const struct judge *judge, const struct fabric_switch *sw);

/* What is true of a switch and may be meant; or none. */
struct finding verdicts_notice_of_switch(const struct judge *judge, const struct fabric_switch *sw);

struct subnet_census {
    uint32_t switches, dead, out_of_reach, suspects, unread, ports, unread_links, high_lids;
    struct node_name master;             /* "" if none has answered */
    const struct switch_port *duplicate; /* one that leads to a second switch with a known GUID */
};

struct subnet_census verdicts_count(const struct judge *judge, const struct subnet *subnet);

/* On whether it can be watched. Its switches and links have their own verdicts. */
struct finding verdicts_judge_subnet(const struct judge *judge, const struct subnet *subnet,
                                     const struct subnet_census *census);

/* The words for a switch's finding, or with an `sw` of NULL for a subnet's. */
struct reason verdicts_explain(struct finding finding, const struct fabric_switch *sw);
