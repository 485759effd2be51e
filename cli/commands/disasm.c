#include "cli/command.h"
#include "cli/json.h"
#include "cli/load.h"
#include "cli/terminal.h"
#include "interp/bytecode.h"

static ExitStatus run_disasm(const Options *options) {
  const Game *game = load_game(options, options->arguments.items[0], NULL);
  if (!game) return STATUS_FAILED;
  Text out = {0};
  game_disassemble(game, &out);
  if (options->wants_json)
    print_json(json_pack("{so}", "bytecode", string_json(text_string(&out))));
  else
    fputs(text_string(&out), stdout);
  text_free(&out);
  game_free(game);
  return STATUS_DONE;
}

const Command disasm_command = {
    .name = "disasm",
    .arguments = "GAME",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .summary = "show the bytecode that the rules compile to",
    .description = "Lists the bytecode of a game. It is for reading: its form may change from one "
                   "version to the next.",
    .options = RULES_OPTIONS | WITH(JSON),
    .examples = {{"disasm reversi", "the optimised code"},
                 {"disasm reversi -O0", "the same rules as they were written"}},
    .run = run_disasm,
};
