/* What is said when play is over, or has stopped. */
#ifndef CLI_PLAY_ENDING_H
#define CLI_PLAY_ENDING_H

#include "cli/outputs.h"
#include "cli/play/display.h"

/* The file of --output: a heading, then a line with every step, secret or not. */
extern const OutputKind RECORD_OUTPUT;

void ending_show(Display *display, const View *view, GameEnd end);
void ending_print_json(Display *display, const View *view, GameEnd end);
/* False after failing as errors.h does. */
bool ending_save_record(const Options *options, const View *view);

#endif
