// Boards of every shape: pieces on them, or a heat map.

const CELL = 44;
// On a lattice, how wide a gap is beside a square.
const GAP = 0.25;

/**
 * @typedef {{index: number, name: string, x: number, y: number, z: number, mark?: string,
 *   label?: string, colour?: string}} BoardCell
 * @typedef {{shape: string, width: number, height: number, depth: number, kinds: number,
 *   cells: BoardCell[], lines: number[][], chequered: boolean, crossings: boolean}} BoardPlan
 * @typedef {{window: number[], lattice: boolean, edges: [number, number, number, ?string][]}} BoardView
 * @typedef {[?number, ?string, ?string, string, ?string, ?string, ?string]} CellContent
 *   the owner, symbol, kind, values of the layers, colour, glyph and stack
 * @typedef {BoardCell & {size: number[]}} PlacedCell
 */

function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? "#1d232b" : "#fff";
}

// The layers of a solid board lie side by side, in rows.
function centreOf(board, { x, y, z }) {
  if (board.shape === "hexagonal") return [CELL * (x + y / 2), -CELL * y * Math.sqrt(0.75)];
  const across = Math.ceil(Math.sqrt(board.depth)),
    step = board.shape === "graph" ? 1.3 * CELL : CELL;
  return [
    step * (x + (z % across) * (board.width + 0.6)),
    step * (Math.floor(z / across) * (board.height + 0.6) - y),
  ];
}

/**
 * The cells of the window, at their places in it, each with its width and height.
 * @param {BoardPlan} board
 * @param {BoardView} view
 * @returns {PlacedCell[]}
 */
function placedCells(board, { window: [left, bottom, width, height], lattice }) {
  // Where the corners are holes, as in dots and boxes, the gaps come first.
  const squares = board.cells[0].index === 0 ? 0 : 1;
  const scale = lattice ? (1 + GAP) / 2 : 1;
  return board.cells
    .map((cell) => ({
      ...cell,
      x: (cell.x - left + board.width) % board.width,
      y: (cell.y - bottom + board.height) % board.height,
    }))
    .filter(({ x, y }) => x < width && y < height)
    .map((cell) => ({
      ...cell,
      x: cell.x * scale,
      y: cell.y * scale,
      size: [cell.x, cell.y].map((at) => CELL * (lattice && at % 2 !== squares ? GAP : 1)),
    }));
}

/** @type {(board: BoardPlan, cell: PlacedCell, attributes: object) => SVGElement} */
function outline(board, { size: [width, height] }, attributes) {
  if (board.shape === "graph") return svg("circle", { r: 0.45 * CELL, ...attributes });
  if (board.shape === "grid")
    return svg("rect", { x: -width / 2, y: -height / 2, width, height, ...attributes });
  const corners = [0, 1, 2, 3, 4, 5].map((corner) =>
    [Math.sin, Math.cos].map((part) => (CELL / Math.sqrt(3)) * part((corner * Math.PI) / 3)),
  );
  return svg("polygon", { points: corners.join(" "), ...attributes });
}

/** @type {(board: BoardPlan, dx: number, dy: number) => number[]} */
const halfwayTo = (board, dx, dy) => centreOf(board, { x: dx / 2, y: dy / 2, z: 0 });

/** @type {(board: BoardPlan, centre: number[], edge: BoardView["edges"][0]) => SVGElement[]} */
function edgeLines(board, [x, y], [, dx, dy, colour]) {
  const [across, down] = halfwayTo(board, dx, dy);
  const reach = board.shape === "hexagonal" ? 1 / Math.sqrt(3) : 1;
  const points = [1, -1].map((side) => [
    x + across - side * reach * down,
    y + down + side * reach * across,
  ]);
  // A dark rim keeps a white edge in sight.
  return [
    svg("polyline", { class: colour ? "rim" : "wall", points: points.join(" ") }),
    colour && svg("polyline", { class: "wall", style: `stroke: ${colour}`, points: points.join(" ") }),
  ];
}

/** @type {(board: BoardPlan, cell: BoardCell) => SVGElement[]} */
function crossing(board, { x, y }) {
  const ways = [[1, 0], [-1, 0], [0, 1], [0, -1], ...(board.shape === "grid" ? [] : [[1, -1], [-1, 1]])];
  return ways
    .filter(([dx, dy]) => board.cells.some((other) => other.x === x + dx && other.y === y + dy))
    .map(([dx, dy]) => svg("polyline", { class: "crossing", points: `0,0 ${halfwayTo(board, dx, dy)}` }));
}

/** @type {(board: BoardPlan, cell: PlacedCell, attributes: object) => SVGElement[]} */
function ground(board, cell, attributes) {
  const isDark = board.chequered && (cell.x + cell.y + cell.z) % 2 === 0;
  const tint = cell.colour ?? (isDark ? "#8a5a3c" : null);
  const isHeat = "style" in attributes;
  return [
    outline(board, cell, { class: "cell", ...attributes }),
    tint && !isHeat && outline(board, cell, { class: "tint", fill: tint }),
    ...(board.crossings && !isHeat ? crossing(board, cell) : []),
  ];
}

/** @type {(board: BoardPlan, cell: PlacedCell) => ?SVGElement} */
function emptyCell(board, cell) {
  if (cell.mark) return svg("text", { class: "cell-mark" }, cell.mark);
  const hasRoom = !board.crossings && Math.min(...cell.size) === CELL;
  return hasRoom ? svg("text", { class: "cell-name" }, cell.name) : null;
}

/**
 * @param {BoardPlan} board
 * @param {BoardView} view
 * @param {string} label
 * @param {(cell: PlacedCell) => {attributes?: object, title?: string, content?: *}} look
 */
function drawBoard(board, view, label, look) {
  const placed = placedCells(board, view);
  const centres = new Map(placed.map((cell) => [cell.index, centreOf(board, cell)]));
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = [...centres.values()].map((centre) => centre[axis]);
    return [
      Math.min(...along) - 0.66 * CELL,
      Math.max(...along) - Math.min(...along) + 1.32 * CELL,
    ];
  });
  const links = board.lines.map((ends) =>
    svg("polyline", { class: "link", points: ends.map((end) => centres.get(end)).join(" ") }),
  );
  const cells = placed.map((cell) => {
    const { attributes = {}, title, content } = look(cell);
    return svg(
      "g",
      { transform: `translate(${centres.get(cell.index)})` },
      svg("title", {}, [title ?? cell.name, cell.label].filter(Boolean).join(": ")),
      ground(board, cell, attributes),
      content ?? emptyCell(board, cell),
      cell.label && svg("text", { class: "cell-label", y: 0.38 * CELL }, shortened(cell.label, 12)),
    );
  });
  const edges = view.edges
    .filter(([cell]) => centres.has(cell))
    .map((edge) => edgeLines(board, centres.get(edge[0]), edge));
  return svg(
    "svg",
    {
      class: board.crossings ? "board on-crossings" : "board",
      viewBox: `${left} ${top} ${width} ${height}`,
      style: `max-width: ${1.7 * width}px`,
      role: "img",
      "aria-label": label,
    },
    links,
    cells,
    edges.map(([under]) => under),
    edges.map(([, over]) => over),
  );
}

/** @type {(stack: ?string) => SVGElement[]} */
const heightBadge = (stack) =>
  stack
    ? [
        svg("circle", { class: "badge", cx: 0.3 * CELL, cy: -0.3 * CELL, r: 0.18 * CELL }),
        svg("text", { x: 0.3 * CELL, y: -0.3 * CELL, "font-size": 11 }, stack.split(" ").length),
      ]
    : [];

/** @type {(board: BoardPlan, cell: PlacedCell, content: CellContent) => ?SVGElement[]} */
function pieceOn(board, cell, [owner, symbol, , values, colour, glyph, stack]) {
  if (symbol && owner === null && Math.min(...cell.size) < CELL)
    return [outline(board, cell, { class: "piece", fill: colour ?? "#5b4636" })];
  if (!colour) {
    const words = glyph ?? symbol ?? values;
    if (!words) return null;
    const size = Math.min(19, 50 / [...words].length);
    return [svg("text", { "font-size": size }, words), ...heightBadge(stack)];
  }
  const name = glyph ?? (board.kinds > 1 && (owner === null ? symbol : symbol.toUpperCase()));
  const words = [name, values !== "0" && values].filter(Boolean).join(" ");
  const size = Math.min(glyph ? 24 : 16, 50 / [...words].length);
  return [
    svg("circle", { class: "piece", r: (board.crossings ? 0.46 : 0.38) * CELL, fill: colour }),
    svg("text", { style: `fill: ${inkOn(colour)}`, "font-size": size, "font-weight": 600 }, words),
    ...heightBadge(stack),
  ];
}

/**
 * @param {BoardPlan} board
 * @param {BoardView} view
 * @param {string[]} players
 * @param {Record<number, CellContent>} contents
 * @param {number[]} picked
 */
const drawPosition = (board, view, players, contents, picked) =>
  drawBoard(board, view, "The position", (cell) => {
    const content = contents[cell.index],
      [owner, , kind, , , , stack] = content;
    return {
      attributes: picked.includes(cell.index) ? { class: "cell picked" } : {},
      title: [cell.name, players[owner], kind, stack && `(from the bottom up: ${stack})`]
        .filter(Boolean)
        .join(" "),
      content: pieceOn(board, cell, content),
    };
  });

// From orange, through a pale colour at an even score, to blue.
function heatColour(score, even) {
  const lead = score > even ? (score - even) / (1 - even) : (even - score) / even;
  const far = score > even ? [25, 90, 180] : [214, 96, 12],
    strength = lead ** 0.75;
  return `#${[247, 246, 242]
    .map((pale, i) =>
      Math.round(pale + (far[i] - pale) * strength)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

// The scored first moves, by the cell where they land.
function movesByCell(scene, moves) {
  const longestFirst = [...scene.board.cells].sort((a, b) => b.name.length - a.name.length);
  const targets = new Map(Object.entries(scene.first_moves)),
    byCell = new Map();
  for (const move of moves) {
    const index = targets.size
      ? targets.get(move.move)
      : longestFirst.find(({ name }) => move.move.endsWith(name))?.index;
    if (index === undefined) continue;
    if (!byCell.has(index)) byCell.set(index, []);
    byCell.get(index).push(move);
  }
  return byCell;
}

// Null if no first move lands on a cell.
function heatMap(scene, moves, even) {
  const byCell = movesByCell(scene, moves);
  if (!byCell.size) return null;
  const board = drawBoard(scene.board, scene.start.view, "The score after each first move", (cell) => {
    const here = byCell.get(cell.index);
    if (!here) return { content: pieceOn(scene.board, cell, scene.start.cells[cell.index]) };
    const score = Math.max(...here.map((move) => move.score));
    const colour = heatColour(score, even),
      ink = `fill: ${inkOn(colour)}`;
    return {
      attributes: { class: "cell heat", style: `fill: ${colour}` },
      title: here
        .slice(0, 12)
        .map(
          (move) =>
            `${move.move}: ${withInterval(move.score, move.interval, 0)} in ${grouped(move.games)} games`,
        )
        .join("\n"),
      content: [
        svg(
          "text",
          { y: -4, style: ink, "font-size": 14, "font-weight": 600 },
          decimal(100 * score, 0),
        ),
        svg("text", { y: 10, style: ink, class: "cell-name" }, cell.name),
      ],
    };
  });
  const shades = ticks(0, 1, 0.1).map((score) => heatColour(score, even));
  return html(
    "div",
    {},
    board,
    html(
      "div",
      { class: "legend" },
      "0%",
      html("span", { class: "scale", style: `background: linear-gradient(to right, ${shades})` }),
      "100%",
    ),
  );
}
