/* The QPs and their LIFs' totals in the QP collector's saved state. */
#pragma once

#include "qp_inventory.h"

/* The context is the inventory. */
state_saver qp_state_save;

/* The context of qp_state_restore. The caller sets only the first. */
struct qp_restoring {
    struct qp_inventory *inventory;
    struct qp_card *card; /* whose QPs follow */
};

state_restorer qp_state_restore;
