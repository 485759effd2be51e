/* Nodes: the statements of the intermediate form. They nest, and there are no jumps.
 *
 * A pick is a loop whose body is a scope that holds the rest of the rule, so a move rule is a tree
 * with a finish at each leaf. */
#ifndef GRAMMAR_IR_NODE_H
#define GRAMMAR_IR_NODE_H

#include "grammar/ir/term.h"
#include "interp/opcodes.h"

typedef struct Node Node;
typedef VECTOR(Node *) Block;
typedef struct Leaf Leaf;

typedef enum {
  NODE_ASSIGN,  /* each of `targets` at once, from `values` */
  NODE_BIND,    /* `result` is the cell with index a, which lies in the set b */
  NODE_CHECK,   /* fails with check `numbers[0]` and value b, if a */
  NODE_CALL,    /* `opcode`, whose operands are taken in order from the fields of their kind */
  NODE_IF,      /* a */
  NODE_WHILE,   /* `other`, and then while a: `body`, and `other` again */
  NODE_EACH,    /* `result` over the cells of a */
  NODE_RANGE,   /* `result` from a to b */
  NODE_SCOPE,   /* `body`, and then every change that it made is undone */
  NODE_REQUIRE, /* leaves the innermost scope or probe unless a; outside any, refuses the move */
  NODE_PROBE,   /* a scope that sets `result` to whether it reached a succeed */
  NODE_SUCCEED,
  NODE_OTHERWISE, /* `body`, if no move has been emitted */
  NODE_FINISH,    /* a move is complete; see `leaf` */
  NODE_COMMIT,    /* the position's own words must be up to date here */
} NodeKind;

/* The `numbers` of a call of OP_STORE_MOVE. */
enum {
  STORE_SITE,
  STORE_WORDS,
  STORE_RULE,
  STORE_MERGING,
  STORE_FIRST_HASHED,
  STORE_HASHED_WORDS,
  MOST_NODE_NUMBERS,
};

struct Node {
  NodeKind kind;
  Opcode opcode;
  const Term *a, *b, *c;
  Var *result, *memory;
  /* Of a loop, the first is the check that fails when it runs too long. */
  int32_t numbers[MOST_NODE_NUMBERS];
  Vars targets;
  Terms values; /* of a call: more operands, after a, b and c */
  const Lookup *table;
  Block body, other;
  Leaf *leaf;
  bool is_pick;      /* a loop that makes one, or a scope for one value of one */
  bool stays_branch; /* an `if` whose condition is not to be copied into each test in its arms */
  bool leads_to_finish;
  bool is_hint; /* a probe that is known to succeed where it matters, kept only if it folds to a
                   term */
};

Node *node_new(Node model);
Node *block_add(Block *block, Node model);
void block_add_assign(Block *block, Var *target, const Term *value);
/* A term for the value as it is here, whatever later nodes assign. */
const Term *block_add_snapshot(Ir *ir, Block *block, const Term *value);
void block_append(Block *block, Block more);

typedef bool NodeTest(const Node *node);
/* Whether any node in it passes, at any depth. */
bool block_holds(Block block, NodeTest *test);
/* Whether it may leave the scope that it stands in, by a require. */
bool node_may_refuse(const Node *node);
bool node_writes_memory(const Node *node);
/* A call that adds moves to the list: by their codes, with their positions, or either way. */
bool node_emits_codes(const Node *node);
bool node_stores_move(const Node *node);
bool node_lists_moves(const Node *node);
/* That b fits 32 bits, perhaps only under a condition. */
bool node_checks_overflow(const Node *node);
/* Whether its last node never goes on to what follows. */
bool block_leaves(Block block);
/* At every depth. */
int block_size(Block block);

/* Adds each Var that the block assigns and each memory that it writes, unless it has the mark, and
 * marks it. Scopes and probes undo their changes, so they are left out unless `enters_scopes`. */
void block_find_written(Block block, bool enters_scopes, unsigned mark, Vars *written);
/* The same, for the Vars that terms read. */
void term_find_read(const Term *term, unsigned mark, Vars *read);
void node_find_read(const Node *node, unsigned mark, Vars *read);

/* Calls that move a Var to or from the record, at `word`. Each returns how many words it takes. */
int block_add_put(const Ir *ir, Block *block, Var *var, int word);
int block_add_get(Ir *ir, Block *block, Var *var, int word);

#endif
