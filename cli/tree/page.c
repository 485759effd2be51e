#include <stdlib.h>
#include <string.h>

#include "cli/tree/tree.h"
#include "support/embedded.h"
#include "support/json.h"

/* tree.css, tree.html and tree.js, in that order. */
extern const EmbeddedFile tree_page_files[];
enum { STYLE_FILE, HTML_FILE, SCRIPT_FILE };

static json_t *node_json(const SearchTree *tree, const TreeNode *node) {
  static const char *const levels[] = {"max", "min", "chance", "own"};
  static const char *const kinds[] = {
      [NODE_END] = "end", [NODE_HORIZON] = "horizon", [NODE_INNER] = "inner"};
  return json_pack(
      "{si so so so so ss ss so so so}", "parent", node->parent, "move", string_json(node->move),
      "board", string_json(node->board), "result", string_json(node->result), "mover",
      string_json(tree->game->players[node->mover].name), "level", levels[node->level], "kind",
      node->is_pruned ? "pruned" : kinds[node->kind], "value", string_json(node->value), "alpha",
      string_json(node->window.alpha), "beta", string_json(node->window.beta));
}

static json_t *step_json(const TreeStep *step) {
  static const char *const events[] = {"enter", "backUp", "cutOff", "leave"};
  if (step->event != TREE_BACK_UP)
    return json_pack("{ss si}", "event", events[step->event], "node", step->node);
  return json_pack("{ss si ss si ss ss}", "event", events[step->event], "node", step->node, "value",
                   step->value, "best", step->best_child, "alpha", step->window.alpha, "beta",
                   step->window.beta);
}

/* With no "<" in it, no text of the rules can close the script element that it stands in. */
static void write_data(const SearchTree *tree, Text *out) {
  json_t *nodes = json_array(), *steps = json_array();
  for (int i = 0; i < tree->nodes.count; i++)
    json_array_append_new(nodes, node_json(tree, &tree->nodes.items[i]));
  for (int i = 0; i < tree->steps.count; i++)
    json_array_append_new(steps, step_json(&tree->steps.items[i]));
  json_t *data = json_pack("{so sb so so}", "title", string_json(tree->title), "hasWindows",
                           tree->has_windows, "nodes", nodes, "steps", steps);
  char *text = json_dumps(data, JSON_COMPACT);
  for (const char *at = text; *at; at++)
    if (*at == '<')
      text_add(out, "\\u003c");
    else
      text_add_bytes(out, at, 1);
  free(text);
  json_decref(data);
}

/* Copies the page up to the marker, and returns what follows the marker. */
static const char *copy_until(const char *page, const char *marker, Text *out) {
  const char *found = strstr(page, marker);
  text_add_bytes(out, page, (size_t)(found - page));
  return found + strlen(marker);
}

void tree_write_page(const SearchTree *tree, Text *out) {
  const char *page = copy_until(tree_page_files[HTML_FILE].text, "/* tree.css */", out);
  text_add(out, tree_page_files[STYLE_FILE].text);
  page = copy_until(page, "/* the search */", out);
  write_data(tree, out);
  page = copy_until(page, "/* tree.js */", out);
  text_add(out, tree_page_files[SCRIPT_FILE].text);
  text_add(out, page);
}
