/* The summary's tables. Each begins with a blank line. */
#ifndef CLI_BALANCE_TABLES_H
#define CLI_BALANCE_TABLES_H

#include "cli/balance/sheet.h"

void add_ladder_table(const Sheet *sheet);
void add_sweep_table(const Sheet *sheet);
/* Nothing, if no element had a handicap. */
void add_element_table(const Sheet *sheet);
void add_card_table(const Sheet *sheet);
void add_strategy_table(const Sheet *sheet);
void add_comparison_table(const Sheet *sheet);

#endif
