/* The collector table and the node's health. A reader works these out, since a dead collector cannot. */
#pragma once

#include "fabric-snmpd/query/view.h"

/* Rebuilds view->summary for view->now_ms. */
void summary_build(struct view *view);
