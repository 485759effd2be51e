/* The hash of the image of some code under a turning of the board: of what the code would be if
 * each cell, set and direction in it were turned. What cannot matter is left out, such as the names
 * of locals, the order of a union's operands and the order of a pick's choices.
 *
 * So where a turning gives the hash that leaving the board alone does, the code does to a turned
 * position just what it does to the original, turned. */
#ifndef GRAMMAR_OPTIMISE_IMAGE_H
#define GRAMMAR_OPTIMISE_IMAGE_H

#include "grammar/ir/node.h"

/* For the output of propagate(). False if the code may depend on how cells are numbered, as with
 * `lowest`, or does something whose image is not worked out here. */
bool hash_image(Ir *ir, Block block, const Symmetry *turning, uint64_t *hash);

#endif
