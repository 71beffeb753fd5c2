/* What is new in one QP's sample. */
#pragma once

#include "qp.h"

/* Adds the new events to the LIF's totals, and completes `qp`. `before` is the last sample of its number. */
void qp_account(struct qp_lif *lif, struct qp *qp, const struct qp *before, int64_t now_ms);
