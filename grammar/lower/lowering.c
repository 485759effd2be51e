#include "grammar/lower/lowering.h"

Environment environment_for(const Lowering *lowering, const Declaration *declaration, Place use) {
  Environment env = {
      NEW_ARRAY(Rvalue, declaration->local_count), declaration->local_count, lowering->env.me, {0}};
  const Symbol *standard = declaration->name.word ? declaration->name.word->standard : NULL;
  if (standard && standard->declaration == declaration)
    env.user_use = lowering->env.user_use.source ? lowering->env.user_use : use;
  return env;
}

Cursor enter_block(Lowering *lowering, Block *block) {
  Cursor before = {lowering->block, lowering->env};
  lowering->block = block;
  return before;
}

Cursor enter_if(Lowering *lowering, const Term *condition) {
  Node *choice = block_add(lowering->block, (Node){NODE_IF, .a = condition});
  return enter_block(lowering, &choice->body);
}

Cursor enter_environment(Lowering *lowering, Environment env) {
  Cursor before = {lowering->block, lowering->env};
  lowering->env = env;
  return before;
}

Cursor enter_declaration(Lowering *lowering, const Declaration *declaration, Place use) {
  return enter_environment(lowering, environment_for(lowering, declaration, use));
}

Cursor enter_view(Lowering *lowering, int player) {
  Cursor before = {lowering->block, lowering->env};
  lowering->env.me = player;
  return before;
}

void go_back(Lowering *lowering, Cursor cursor) {
  lowering->block = cursor.block;
  lowering->env = cursor.env;
}

Branch begin_branch(Lowering *lowering, Block *block) {
  return (Branch){enter_block(lowering, block), lowering->path};
}

void end_branch(Lowering *lowering, const Branch *branch) {
  go_back(lowering, branch->cursor);
  lowering->path = branch->path;
}

void start_routine(Lowering *lowering, Block *block, int player, Path path) {
  go_back(lowering, (Cursor){block, {.me = player}});
  lowering->path = path;
  lowering->path.copies = 1;
}

void restart_path(Lowering *lowering, Path path) {
  path.copies = lowering->path.copies;
  path.asking = lowering->path.asking;
  path.chain_level = lowering->path.chain_level;
  lowering->path = path;
}
