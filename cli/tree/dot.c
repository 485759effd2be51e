#include "cli/tree/tree.h"

#include <utf8proc.h>

static const struct {
  const char *name, *colour, *fill;
} levels[] = {
    [LEVEL_MAX] = {"▲ max", "#1d5fa8", "#e3eefb"},
    [LEVEL_MIN] = {"▼ min", "#b3491d", "#fcebe1"},
    [LEVEL_CHANCE] = {"● chance", "#3d7a3a", "#e6f3e4"},
    [LEVEL_OWN] = {"◆ max-n", "#6b4fa3", "#eee9f8"},
};

static const char PRUNED_COLOUR[] = "#8a8f98", LINE_COLOUR[] = "#30343b";

/* For an HTML-like label, which is XML, as the SVG is. Graphviz reads backslash escapes even there.
 */
static const char *substitute_for(utf8proc_int32_t character) {
  switch (character) {
  case '&': return "&amp;";
  case '<': return "&lt;";
  case '>': return "&gt;";
  case '\\': return "\\\\";
  case '\n': return "<br align=\"left\"/>";
  case -1: /* a byte that is not UTF-8 */
  case 0xfffe:
  case 0xffff: return "\ufffd";
  default: return character < ' ' ? " " : NULL;
  }
}

static void add_escaped(Text *out, const char *text) {
  while (*text) {
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
    if (length < 1) length = 1;
    const char *substitute = substitute_for(character);
    if (substitute)
      text_add(out, substitute);
    else
      text_add_bytes(out, text, (size_t)length);
    text += length;
  }
}

static void add_row(Text *out, const char *before, const char *text, const char *after) {
  if (!text || !*text) return;
  text_format(out, "<tr><td>%s", before);
  add_escaped(out, text);
  text_format(out, "%s</td></tr>", after);
}

static void write_node(const SearchTree *tree, int index, Text *out) {
  const TreeNode *node = &tree->nodes.items[index];
  bool is_inner = !node->is_pruned && node->kind == NODE_INNER;
  const char *small = "<font point-size=\"9\">";
  text_format(out, "  n%d [", index);
  if (node->is_pruned)
    text_format(out, "style=\"rounded,dashed\", color=\"%s\", fontcolor=\"%s\", ", PRUNED_COLOUR,
                PRUNED_COLOUR);
  if (is_inner)
    text_format(out, "color=\"%s\", fillcolor=\"%s\", ", levels[node->level].colour,
                levels[node->level].fill);
  text_add(out, "label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">");
  if (is_inner)
    add_row(
        out, small,
        collected_format("%s: %s", levels[node->level].name, tree->game->players[node->mover].name),
        "</font>");
  add_row(out, "<font face=\"monospace\">", node->board, "</font>");
  add_row(out, "<b>", node->value, "</b>");
  add_row(out, small, node->is_pruned ? "pruned" : node->result, "</font>");
  if (is_inner && tree->has_windows)
    add_row(out, small, collected_format("α %s, β %s", node->window.alpha, node->window.beta),
            "</font>");
  text_add(out, "</table>>];\n");
}

static bool is_on_best_line(const SearchTree *tree, int index) {
  const TreeNode *nodes = tree->nodes.items;
  while (index && nodes[nodes[index].parent].best_child == index) index = nodes[index].parent;
  return index == 0;
}

static void write_edge(const SearchTree *tree, int index, Text *out) {
  const TreeNode *node = &tree->nodes.items[index];
  text_format(out, "  n%d -> n%d [", node->parent, index);
  if (node->is_pruned)
    text_format(out, "style=dashed, color=\"%s\", fontcolor=\"%s\", ", PRUNED_COLOUR,
                PRUNED_COLOUR);
  if (is_on_best_line(tree, index)) text_add(out, "penwidth=3, ");
  text_add(out, "label=< ");
  add_escaped(out, node->move);
  text_add(out, " >];\n");
}

void tree_write_dot(const SearchTree *tree, Text *out) {
  text_add(out, "digraph search {\n  graph [ordering=out, splines=line, nodesep=0.2, ranksep=0.35, "
                "labelloc=t, fontname=\"sans-serif\", label=<");
  add_escaped(out, tree->title);
  text_format(out,
              "<br/><font point-size=\"10\">The thick line is best play.%s</font><br/> >];\n"
              "  node [shape=box, style=\"rounded,filled\", fillcolor=white, color=\"%s\", "
              "margin=0.06, fontname=\"sans-serif\", fontsize=12];\n"
              "  edge [arrowhead=none, color=\"%s\", fontname=\"sans-serif\", fontsize=11];\n",
              tree->has_windows ? " Each window is as the node received it." : "", LINE_COLOUR,
              LINE_COLOUR);
  for (int i = 0; i < tree->nodes.count; i++) {
    write_node(tree, i, out);
    if (i) write_edge(tree, i, out);
  }
  text_add(out, "}\n");
}
