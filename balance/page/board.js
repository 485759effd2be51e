// Boards of every shape: pieces on them, or a heat map.

const CELL = 44;
const PIECE_COLOURS = [
  "#2563b8",
  "#d9730d",
  "#1d9a80",
  "#a347b3",
  "#c23b5a",
  "#7a8b1e",
  "#1c9bc7",
  "#8a5a3c",
];
const NAMED_COLOURS = new Map(
  Object.entries({
    black: "#23262b",
    white: "#fdfdfb",
    red: "#d23b31",
    yellow: "#f2c928",
    blue: "#2563b8",
    green: "#2c9450",
    orange: "#e8801a",
    purple: "#8a45b5",
  }),
);

// Players who are all named after colours play in them.
function pieceColour(players, seat) {
  const named = players.map((player) => NAMED_COLOURS.get(player.toLowerCase()));
  return named.every(Boolean) ? named[seat] : PIECE_COLOURS[seat];
}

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

function outline(board, attributes) {
  if (board.shape === "graph") return svg("circle", { r: 0.45 * CELL, ...attributes });
  if (board.shape === "grid")
    return svg("rect", { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL, ...attributes });
  const corners = [0, 1, 2, 3, 4, 5].map((corner) =>
    [Math.sin, Math.cos].map((part) => (CELL / Math.sqrt(3)) * part((corner * Math.PI) / 3)),
  );
  return svg("polygon", { points: corners.join(" "), ...attributes });
}

// look(cell) gives {attributes, title, content}, each optional.
function drawBoard(board, label, look) {
  const centres = new Map(board.cells.map((cell) => [cell.index, centreOf(board, cell)]));
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = [...centres.values()].map((centre) => centre[axis]);
    return [
      Math.min(...along) - 0.62 * CELL,
      Math.max(...along) - Math.min(...along) + 1.24 * CELL,
    ];
  });
  const links = board.lines.map((ends) =>
    svg("polyline", { class: "link", points: ends.map((end) => centres.get(end)).join(" ") }),
  );
  const cells = board.cells.map((cell) => {
    const { attributes, title, content } = look(cell);
    return svg(
      "g",
      { transform: `translate(${centres.get(cell.index)})` },
      svg("title", {}, title ?? cell.name),
      outline(board, { class: "cell", ...attributes }),
      content ?? svg("text", { class: "cell-name" }, cell.name),
    );
  });
  return svg(
    "svg",
    {
      class: "board",
      viewBox: `${left} ${top} ${width} ${height}`,
      style: `max-width: ${1.7 * width}px`,
      role: "img",
      "aria-label": label,
    },
    links,
    cells,
  );
}

// A cell's content is [owner, symbol, kind, values].
function pieceOn(board, players, [owner, symbol, , values]) {
  if (owner === null)
    return symbol || values ? svg("text", { "font-size": 19 }, symbol ?? values) : null;
  const colour = pieceColour(players, owner);
  const words = [board.kinds > 1 && symbol.toUpperCase(), values !== "0" && values].filter(Boolean);
  return [
    svg("circle", { class: "piece", r: 0.38 * CELL, fill: colour }),
    svg(
      "text",
      { style: `fill: ${inkOn(colour)}`, "font-size": 16, "font-weight": 600 },
      words.join(" "),
    ),
  ];
}

const drawPosition = (board, players, contents, picked) =>
  drawBoard(board, "The position", (cell) => {
    const content = contents[cell.index],
      [owner, , kind] = content;
    return {
      attributes: picked.includes(cell.index) ? { class: "cell picked" } : {},
      title: [cell.name, players[owner], kind].filter(Boolean).join(" "),
      content: pieceOn(board, players, content),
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
function heatMap(scene, players, moves, even) {
  const byCell = movesByCell(scene, moves);
  if (!byCell.size) return null;
  const board = drawBoard(scene.board, "The score after each first move", (cell) => {
    const here = byCell.get(cell.index);
    if (!here) return { content: pieceOn(scene.board, players, scene.start.cells[cell.index]) };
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
