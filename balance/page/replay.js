// Stepping through the sample games.

function resultText(result) {
  if (!result) return "unfinished";
  return `${result.winner === null ? "no lone winner" : `${result.winner} wins`}: ${result.reason}`;
}

function stepText(players, example, frames, step) {
  if (!step) return "The start.";
  const { mover } = frames[step - 1],
    move = example.moves[step - 1];
  const played = mover === null ? `The roll is ${move}.` : `${players[mover]} plays ${move}.`;
  if (step === example.moves.length) return `${played} The end: ${resultText(example.result)}.`;
  return step < frames.length ? played : `${played} The log has the rest of the game.`;
}

function replayer(scene, players, example, frames, chooser) {
  const stage = html("div", {}),
    status = html("p", { class: "status", "aria-live": "polite" });
  const slider = html("input", {
    type: "range",
    max: frames.length,
    "aria-label": "Step",
    input: () => show(slider.valueAsNumber),
  });
  const stepper = (sign, label, target) =>
    html("button", { "aria-label": label, click: () => show(target(slider.valueAsNumber)) }, sign);
  const back = [stepper("«", "To the start", () => 0), stepper("‹", "Back", (step) => step - 1)];
  const on = [
    stepper("›", "Forward", (step) => step + 1),
    stepper("»", "To the end", () => frames.length),
  ];
  const moves = frames.map((_, i) =>
    html("button", { click: () => show(i + 1) }, example.moves[i]),
  );
  const list = html("div", { class: "moves" }, moves);

  function show(wanted) {
    const step = Math.min(Math.max(wanted, 0), frames.length),
      seen = [scene.start, ...frames.slice(0, step)];
    const { picked = [], variables, above } = seen[step];
    const view = seen.filter((frame) => frame.view).at(-1).view;
    const contents = Object.assign({}, ...seen.map(({ cells }) => cells));
    stage.replaceChildren(
      html(
        "div",
        {},
        above !== "" && note(above),
        scene.board.cells.length > 0 && drawPosition(scene.board, view, players, contents, picked),
        note(variables),
      ),
    );
    status.textContent = stepText(players, example, frames, step);
    slider.value = step;
    back.forEach((button) => (button.disabled = step === 0));
    on.forEach((button) => (button.disabled = step === frames.length));
    moves.forEach((button, i) => button.setAttribute("aria-current", i + 1 === step));
    list.scrollTop = step ? moves[step - 1].offsetTop - list.clientHeight / 2 : 0;
  }

  function takeKey(event) {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!change || event.target.matches("input, select")) return;
    event.preventDefault();
    show(slider.valueAsNumber + change);
  }

  show(frames.length);
  const panel = html(
    "div",
    {},
    chooser,
    html("div", { class: "controls" }, back, slider, on),
    status,
    list,
  );
  return html(
    "div",
    { class: scene.board.cells.length ? "split" : "", tabindex: -1, keydown: takeKey },
    scene.board.cells.length ? [stage, panel] : [panel, stage],
  );
}

function samplesSection({ scene, variant, level }) {
  if (!level.examples.length) return null;
  const holder = html("div", {}),
    games = new Map(Object.entries(scene.games)).get(level.agent);
  const chooser = menu(
    "Game",
    level.examples.map(({ result }) => shortened(resultText(result), 40)),
    0,
    (index) => {
      choose(index);
      chooser.focus();
    },
  );
  const choose = (index) =>
    holder.replaceChildren(
      replayer(scene, variant.players, level.examples[index], games[index], chooser),
    );
  choose(0);
  return section(
    "samples",
    "Sample games",
    note("The earliest game with each result. The arrow keys step too."),
    holder,
  );
}
