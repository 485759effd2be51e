/* A bundled game may be reworded if it plays as before. It then keeps the fingerprint of its first
 * edition, in games/first-editions, and so do its copies and variants: their logs and weights stay
 * good. */
#ifndef GRAMMAR_EDITIONS_H
#define GRAMMAR_EDITIONS_H

#include "grammar/syntax/parse.h"
#include "support/embedded.h"

extern const EmbeddedFile first_editions[];

/* As parse_source(), but a reworded game adds its first edition to the fingerprint. */
Declarations parse_rule_file(Frontend *frontend, const Source *source);

#endif
