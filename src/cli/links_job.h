/* What is wrong for a job: with its hosts' own links, and with the paths that they share. */
#pragma once

#include "fabric-snmpd/query/graph.h"

struct job_troubles {
    enum health health;
    char text[3 * MESSAGE_SIZE]; /* the worst first; "" if there is none */
};

/* A job is down only if a host is cut off from the others. Its paths must have been marked. */
struct job_troubles links_judge_job(const struct graph *graph);

/* The names as a host list that is cut short if it is long. */
struct short_list {
    char text[80];
} links_fold_briefly(struct name_set *names);
