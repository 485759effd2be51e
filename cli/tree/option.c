#include "cli/tree/option.h"

#include <errno.h>
#include <string.h>

#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/terminal.h"
#include "cli/tree/tree.h"

typedef void TreeWriter(const SearchTree *tree, Text *out);

static TreeWriter *writer_for(const char *path) {
  const char *ending = strrchr(path, '.');
  if (!ending) return NULL;
  if (!strcasecmp(ending, ".dot") || !strcasecmp(ending, ".gv")) return tree_write_dot;
  return !strcasecmp(ending, ".html") || !strcasecmp(ending, ".htm") ? tree_write_page : NULL;
}

ExitStatus tree_prepare_options(Options *options) {
  if (!writer_for(options->tree))
    return fail_usage(options, "--tree writes a .dot or an .html file, and '%s' is neither",
                      options->tree);
  if (options->algorithm && agent_kind_named(options->algorithm) == &mcts_agent)
    return fail_usage(options, "--tree draws minimax and alphabeta, not %s", options->algorithm);
  if (options->given & (WITH(NODES) | WITH(TIME) | WITH(AGENT)))
    return fail_usage(options, "--tree draws a whole search to one --depth, so it takes no "
                               "--nodes, --time or --agent");
  options->is_plain = true;
  return STATUS_DONE;
}

static bool save(const char *path, const Text *text) {
  FILE *file = fopen(path, "w");
  if (!file) return false;
  bool is_whole = fwrite(text->bytes, 1, text->length, file) == text->length;
  return !fclose(file) && is_whole;
}

static bool draw(const Options *options, const SearchTree *tree) {
  Text text = {0};
  writer_for(options->tree)(tree, &text);
  bool is_saved = save(options->tree, &text);
  if (!is_saved) fail(options, "cannot write %s: %s", options->tree, strerror(errno));
  text_free(&text);
  return is_saved;
}

bool tree_choose_and_draw(Searcher *searcher, Engine *engine, Choice *choice) {
  if (!searcher_get_ready(searcher, engine)) return false;
  const AgentSpec *spec = &searcher->specs[0];
  SearchTree tree = {engine_game(engine), .has_windows = spec->kind != &minimax_agent};
  tree.title = collected_format("%s: %s to depth %d", tree.game->name,
                                tree.has_windows ? "alpha-beta" : "minimax", spec->limits.depth);
  atomic_bool *stop = interrupt_catch();
  Request request = {.observer = tree_observer(&tree, searcher->evaluation, stop)};
  if (!searcher_choose(searcher, engine, request, choice)) return false;
  if (tree.is_too_large)
    fail(searcher->options, "this search has more than %s nodes, too many to draw: lower --depth",
         grouped(MAX_TREE_NODES).text);
  else if (*stop)
    fail(searcher->options, "interrupted, so no tree was drawn");
  return !*stop && draw(searcher->options, &tree);
}
