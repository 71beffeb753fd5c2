/* The count of wrong verdicts, and the report of the first ones. */
#pragma once

#include "node.h"

/* What the daemon serves of a port, or of the node. A health of 0 is none. */
struct served {
    enum health health;
    cause_set causes;
    char reason[MESSAGE_SIZE];
};

enum mistake { MISTAKE_MISS, MISTAKE_FALSE_ALARM, MISTAKE_KINDS };

struct score {
    uint64_t sweeps;
    uint64_t well_verdicts;   /* of ports that had to be ok */
    uint64_t unwell_verdicts; /* of ports that had to raise an alarm */
    uint64_t repairs;         /* that had to end a finding early */
    uint64_t mistakes[MISTAKE_KINDS];
    int64_t last_mistake_ms[MISTAKE_KINDS][CARDS + 1];
};

extern struct score *score;

/* Notes a wrong verdict on a card; on the node if that is CARDS. One that goes on counts once. */
void score_add(enum mistake mistake, unsigned card, const char *what, const struct served *served);

/* Prints a line with the time, if the environment has NODE_TRUTH_TRACE. */
void trace(const char *format, ...) PRINTF_LIKE(1);
bool is_tracing(void);
