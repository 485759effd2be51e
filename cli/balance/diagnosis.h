/* The summary's words on what is wrong, what changed and what mends it. Each adds nothing if it has
 * nothing to say, and else begins with a blank line. */
#ifndef CLI_BALANCE_DIAGNOSIS_H
#define CLI_BALANCE_DIAGNOSIS_H

#include "cli/balance/sheet.h"

void add_findings(const Sheet *sheet);
void add_changed_lines(const Sheet *sheet);
void add_fix(const Sheet *sheet);

#endif
