// Runs at the end of a report page: uses it as a reader would, and posts what it saw to the page
// that frames it.
{
  const count = (selector) => document.querySelectorAll(selector).length;
  const text = (selector) => document.querySelector(selector)?.textContent ?? "";
  const faults = new Set();
  addEventListener("error", ({ message }) => faults.add(message));

  const inspect = () => {
    if (!text("#method")) faults.add("the page was not finished");
    if (count("img")) faults.add("text became markup");
    const wrong = document
      .querySelector("main")
      .innerHTML.match(/.{0,40}(NaN|undefined|null|Infinity|\[object)/);
    if (wrong) faults.add(wrong[0]);
  };

  const press = (label) => () => document.querySelector(`[aria-label="${label}"]`)?.click();
  const pressLeft = () =>
    document
      .querySelector("#samples .moves")
      ?.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));

  const seen = {
    page: parseInt(location.pathname.split("/").pop()),
    heading: text("h1"),
    endings: text("#endings"),
    ...Object.fromEntries(
      ["findings", "elements", "cards", "fix", "comparison", "results", "strength"].map((id) => [
        id,
        text(`#${id}`),
      ]),
    ),
    first_moves: text("#first-moves"),
    heat_scores: [...document.querySelectorAll(".heat + text")].map((cell) => cell.textContent).join(" "),
    panel: count("#panel .estimate"),
    heat: Object.fromEntries(
      ["rect", "polygon", "circle"].map((tag) => [tag, count(`${tag}.heat`)]),
    ),
    links: count("#first-moves .link"),
    strengths: count("#strength .estimate"),
    swept: count("#sweep-0 .estimate"),
    bars: count("#lengths .bar"),
    pieces: [press("To the start"), press("Forward"), press("Forward"), pressLeft]
      .map((act) => {
        act();
        return count("#samples .piece");
      })
      .join(" "),
  };

  inspect();
  for (const select of document.querySelectorAll("#samples select, #choices select")) {
    for (const option of select.options) {
      option.selected = true;
      select.dispatchEvent(new Event("change"));
      inspect();
    }
  }
  parent.postMessage({ ...seen, faults: [...faults].join("; ") }, "*");
}
