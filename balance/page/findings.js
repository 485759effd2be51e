// What is wrong with the game, what changed, and what mends it.

const findingsSection = ({ findings }) =>
  findings.length > 0 &&
  section(
    "findings",
    "What is wrong, worst first",
    html(
      "dl",
      { class: "findings" },
      findings.map(({ kind, subject, summary }) => [
        html("dt", {}, html("span", { class: "chip" }, kind)),
        html("dd", {}, html("b", {}, `${subject}. `), summary),
      ]),
    ),
  );

const withSignedInterval = (value, interval) =>
  `${signed(value)} (${interval?.map(signed).join(" to ") ?? "–"})`;

function elementsSection({ elements, handicap_agent: agent, strongest }) {
  if (!elements.length) return null;
  const columns = [
    ["taken", ({ taken }) => percent(taken, 0)],
    ["by chance", ({ by_chance: share }) => percent(share, 0)],
    ["score without it", ({ without }) => without && withInterval(without.score, without.interval, 0)],
    [
      "margin without it",
      ({ without }) =>
        without?.margin && withSignedInterval(without.margin.margin, without.margin.interval),
    ],
    [
      "worth",
      ({ worth }) =>
        worth &&
        withSignedInterval(
          100 * worth.score,
          worth.interval.map((end) => 100 * end),
        ),
    ],
  ].filter(([, cell]) => elements.some(cell));
  return section(
    "elements",
    "Pieces, rules and choices",
    note(
      `How often ${strongest} takes each where it has a choice. `,
      agent && `A player who may not use it takes each seat in turn, with ${agent} on all sides. `,
      elements.some(({ worth }) => worth) &&
        "A piece's worth is the points of score that go with having one more of it than the other player.",
    ),
    table(
      ["", ...columns.map(([heading]) => heading)],
      elements.map((element) => [
        `${element.kind} ${element.name}`,
        ...columns.map(([, cell]) => cell(element) ?? "–"),
      ]),
    ),
  );
}

function changedLines({ removed, added }) {
  if (!removed.length && !added.length)
    return note("The two have the same lines of rules, if not in the same order.");
  const lines = (tag, sign, changed) =>
    changed.map(({ file, line, text }) => html(tag, {}, `${sign} ${file}:${line}  ${text}`));
  return html("pre", {}, lines("del", "−", removed), lines("ins", "+", added));
}

function fixSection({ fix }) {
  if (!fix) return null;
  const row = ({ change, score, interval, confirmation }) => [
    change,
    withInterval(score, interval ?? [], 0),
    confirmation
      ? `${withInterval(confirmation.score, confirmation.interval ?? [], 0)}, ${confirmation.verdict}`
      : "",
  ];
  return section(
    "fix",
    "The fix",
    html("p", {}, fix.summary),
    fix.tried.length > 0 &&
      table([`${possessive(fix.player)} score with`, "in a short study", "in full"], fix.tried.map(row)),
    fix.rules && [note(`Written to ${fix.file}:`), html("pre", {}, fix.rules)],
  );
}
