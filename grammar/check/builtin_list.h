/* The names that the compiler itself defines. Whatever can be written in the language is in
 * grammar/prelude.game instead.
 *
 * BUILTIN(NAME, spelling, fewest arguments, most arguments, how it is called) */
#define BUILTIN_LIST(BUILTIN)                                                                      \
  BUILTIN(ME, "me", 0, 0, "me")                                                                    \
  BUILTIN(OPPONENT, "opponent", 0, 0, "opponent")                                                  \
  BUILTIN(PLAYERS, "players", 0, 0, "players")                                                     \
  BUILTIN(PIECES, "pieces", 0, 0, "pieces")                                                        \
  BUILTIN(MINE, "mine", 0, 0, "mine")                                                              \
  BUILTIN(THEIRS, "theirs", 0, 0, "theirs")                                                        \
  BUILTIN(EMPTY, "empty", 0, 0, "empty")                                                           \
  BUILTIN(NOTHING, "nothing", 0, 0, "nothing")                                                     \
  BUILTIN(ALL, "all", 0, 1, "all(condition for c in cells)")                                       \
  BUILTIN(ANY, "any", 1, 1, "any(cells)")                                                          \
  BUILTIN(NONE, "none", 1, 1, "none(cells)")                                                       \
  BUILTIN(COUNT, "count", 1, 1, "count(cells)")                                                    \
  BUILTIN(UNION, "union", 1, 1, "union(cells for d in list)")                                      \
  BUILTIN(SUM, "sum", 1, 1, "sum(number for c in cells)")                                          \
  BUILTIN(MAX, "max", 1, 4096, "max(a, b)")                                                        \
  BUILTIN(MIN, "min", 1, 4096, "min(a, b)")                                                        \
  BUILTIN(STEP, "step", 2, 2, "step(cells, directions)")                                           \
  BUILTIN(RAY, "ray", 3, 3, "ray(cells, directions, through)")                                     \
  BUILTIN(FLOOD, "flood", 3, 3, "flood(cells, directions, through)")                               \
  BUILTIN(FIRST, "lowest", 1, 1, "lowest(cells)")                                                  \
  BUILTIN(X, "x", 1, 1, "x(cell)")                                                                 \
  BUILTIN(Y, "y", 1, 1, "y(cell)")                                                                 \
  BUILTIN(Z, "z", 1, 1, "z(cell)")                                                                 \
  BUILTIN(CELL, "cell", 2, 3, "cell(x, y)")                                                        \
  BUILTIN(FILE, "file", 1, 1, "file(number)")                                                      \
  BUILTIN(RANK, "rank", 1, 1, "rank(number)")                                                      \
  BUILTIN(LEVEL, "level", 1, 1, "level(number)")                                                   \
  BUILTIN(KIND, "kind", 1, 2, "kind(cell)")                                                        \
  BUILTIN(OWNER, "owner", 1, 2, "owner(cell)")                                                     \
  BUILTIN(HEIGHT, "height", 1, 1, "height(cell)")                                                  \
  BUILTIN(TOP, "top", 1, 2, "top(cell, how many)")                                                 \
  BUILTIN(TOTALS, "totals", 2, 2, "totals(dice, faces)")                                           \
  BUILTIN(KEYS, "keys", 1, 1, "keys(table)")                                                       \
  BUILTIN(SHAPE, "shape", 1, 4096, "shape(\"##./.##\")")                                           \
  BUILTIN(ROTATIONS, "rotations", 1, 1, "rotations(shape)")                                        \
  BUILTIN(REFLECTIONS, "reflections", 1, 1, "reflections(shape)")                                  \
  BUILTIN(NO_PLAYER, "no_player", 0, 0, "no_player")                                               \
  BUILTIN(NO_PIECE, "no_piece", 0, 0, "no_piece")                                                  \
  BUILTIN(NO_DIRECTION, "no_direction", 0, 0, "no_direction")                                      \
  BUILTIN(ALL_CARDS, "all_cards", 0, 0, "all_cards")                                               \
  BUILTIN(NO_CARDS, "no_cards", 0, 0, "no_cards")                                                  \
  BUILTIN(NORTH, "north", 0, 0, "north")                                                           \
  BUILTIN(NORTHEAST, "northeast", 0, 0, "northeast")                                               \
  BUILTIN(EAST, "east", 0, 0, "east")                                                              \
  BUILTIN(SOUTHEAST, "southeast", 0, 0, "southeast")                                               \
  BUILTIN(SOUTH, "south", 0, 0, "south")                                                           \
  BUILTIN(SOUTHWEST, "southwest", 0, 0, "southwest")                                               \
  BUILTIN(WEST, "west", 0, 0, "west")                                                              \
  BUILTIN(NORTHWEST, "northwest", 0, 0, "northwest")                                               \
  BUILTIN(UP, "up", 0, 0, "up")                                                                    \
  BUILTIN(DOWN, "down", 0, 0, "down")                                                              \
  BUILTIN(OFFSET, "offset", 2, 3, "offset(east, north)")                                           \
  BUILTIN(ADJACENT, "adjacent", 0, 0, "adjacent")                                                  \
  BUILTIN(AXES, "axes", 0, 0, "axes")                                                              \
  BUILTIN(LINES, "lines", 0, 0, "lines")                                                           \
  BUILTIN(REPEATS, "repeats", 0, 4096, "repeats(me)")                                              \
  BUILTIN(GRID, "grid", 2, 3, "grid(width, height)")                                               \
  BUILTIN(HEXAGON, "hexagon", 1, 1, "hexagon(side)")                                               \
  BUILTIN(RHOMBUS, "rhombus", 1, 2, "rhombus(side)")                                               \
  BUILTIN(TRIANGLE, "triangle", 1, 1, "triangle(side)")                                            \
  BUILTIN(GRAPH, "graph", 1, 4096, "graph([a1, b1, c1], [a1, a2, a3])")
