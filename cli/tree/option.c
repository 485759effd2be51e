#include "cli/tree/option.h"

#include <string.h>

#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/outputs.h"
#include "cli/terminal.h"
#include "cli/tree/tree.h"

typedef struct {
  OutputKind kind;
  void (*write)(const SearchTree *tree, Text *out);
} TreeFormat;

static const TreeFormat GRAPH = {
    {"the graph of a search", "digraph search {", "The thick line is best play."}, tree_write_dot};
static const TreeFormat PAGE = {
    {"the page of a search", "<!DOCTYPE html>", "<title>Search tree</title>"}, tree_write_page};

static const TreeFormat *format_for(const char *path) {
  const char *ending = strrchr(path, '.');
  if (!ending) return NULL;
  if (!strcasecmp(ending, ".dot") || !strcasecmp(ending, ".gv")) return &GRAPH;
  return !strcasecmp(ending, ".html") || !strcasecmp(ending, ".htm") ? &PAGE : NULL;
}

ExitStatus tree_prepare_options(Options *options) {
  if (!format_for(options->tree))
    return fail_usage(options, "--tree writes a .dot or an .html file, and '%s' is neither",
                      options->tree);
  const AgentKind *kind =
      options->algorithm ? agent_kind_named(options->algorithm) : &alphabeta_agent;
  if (kind != &alphabeta_agent && kind != &minimax_agent)
    return fail_usage(options, "--tree draws minimax and alphabeta, not %s", options->algorithm);
  if (options->given & (WITH(NODES) | WITH(TIME) | WITH(AGENT)))
    return fail_usage(options, "--tree draws a whole search to one --depth, so it takes no "
                               "--nodes, --time or --agent");
  options->is_plain = true;
  return STATUS_DONE;
}

bool tree_choose_and_draw(Searcher *searcher, Engine *engine, Choice *choice) {
  const Options *options = searcher->options;
  const TreeFormat *format = format_for(options->tree);
  if (!spares_rules(options, options->tree, engine_game(engine)) ||
      !may_write(options, options->tree, &format->kind))
    return false;
  if (!searcher_get_ready(searcher, engine)) return false;
  const AgentSpec *spec = &searcher->specs[0];
  SearchTree tree = {engine_game(engine), .has_windows = spec->kind != &minimax_agent};
  tree.title = collected_format("%s: %s to depth %d", tree.game->name,
                                tree.has_windows ? "alpha-beta" : "minimax", spec->limits.depth);
  atomic_bool *stop = interrupt_catch();
  Request request = {.observer = tree_observer(&tree, searcher->evaluation, stop)};
  if (!searcher_choose(searcher, engine, request, choice)) return false;
  if (tree.is_too_large)
    fail(options, "this search has more than %s nodes, too many to draw: lower --depth",
         grouped(MAX_TREE_NODES).text);
  else if (*stop)
    fail(options, "interrupted, so no tree was drawn");
  if (*stop) return false;
  Text text = {0};
  format->write(&tree, &text);
  return save_output(options, options->tree, &format->kind, &text);
}
