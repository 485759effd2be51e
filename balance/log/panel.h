/* The part of a log's header that version 2 added: the panel, the probes and the handicaps. */
#ifndef BALANCE_LOG_PANEL_H
#define BALANCE_LOG_PANEL_H

#include <jansson.h>

#include "balance/plan.h"

void header_add_panel(const Plan *plan, json_t *header);
/* The plan has its variants, its rungs and its `log_version`. Version 1 means a lone player, with
 * the default network and no book. Returns the key that is damaged, or NULL. */
const char *header_read_panel(const json_t *header, Plan *plan);

#endif
