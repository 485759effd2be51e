/* The report as one web page that needs no other file. page.html, page.css and the scripts beside
 * them are built into the program, and the report goes into the page as data. */
#ifndef BALANCE_PAGE_PAGE_H
#define BALANCE_PAGE_PAGE_H

#include <jansson.h>

#include "balance/plan.h"

/* `report` is report_json() of a study of this plan. */
void page_write(const Plan *plan, const json_t *report, Text *out);

#endif
