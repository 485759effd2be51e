/* A balance report on one screen. */
#ifndef CLI_BALANCE_SUMMARY_H
#define CLI_BALANCE_SUMMARY_H

#include <jansson.h>
#include <stdbool.h>

#include "support/text.h"

void summary_write(const json_t *report, int width, bool has_colour, Text *out);

#endif
