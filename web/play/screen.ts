/** All that is seen of one sitting, and what its controls do. */

import { filled, html, type Child } from "../board/dom.js";
import type { Scene } from "../board/scene.js";
import { playerChip } from "../board/trays.js";
import { isAbort, LEVELS, type Game, type Passage } from "../engine/engine.ts";
import { button } from "./buttons.ts";
import { allowDragging } from "./dragging.ts";
import type { FocusKeeper } from "./focus.ts";
import { orientationFor } from "./orientation.ts";
import { Picker } from "./picker.ts";
import { saveRecord } from "./record.ts";
import { refusalOfTyped, type Refusal } from "./refusal.ts";
import { seatList } from "./seating.ts";
import { Sitting, type Moment, type Progress } from "./sitting.ts";
import { Stage } from "./stage.ts";
import { headline, resultDetails } from "./status.ts";
import { recentNews, StoryList, storyToTell, usualTexts } from "./story.ts";
import { playerName } from "./words.ts";

const HINT_LEVEL = LEVELS[3];
const NO_UNDO = "There is no undo here, since what a move has shown cannot be unseen.";
const KEYS =
  "On the board, the arrow keys move and Enter picks. N and P go to the next and the previous legal choice, and Escape cancels.";

export interface ScreenOptions {
  /** The first position, from which each player's side is told. */
  start: Scene;
  showsRules: boolean;
  /** One person takes all the people's seats, and sees as each in turn, with no curtain. */
  isOnePerson: boolean;
  focus: FocusKeeper;
  onProgress(progress: Progress): void;
  onNewGame(): void;
  onPlayAgain(): void;
  beforeShowing(): void;
}

type SeenMoment = Extract<Moment, { view: unknown }>;

export class Screen {
  readonly element: HTMLElement;
  readonly sitting: Sitting;
  private readonly stage: Stage;
  private readonly story: StoryList;
  private readonly seats = html("ul", { class: "play-seats", "aria-label": "The players" });
  private readonly headline = html("h2", { class: "play-headline" });
  private readonly news = html("div", { class: "play-news" });
  private readonly choices = html("div", { class: "play-choices" });
  private readonly notice = html("div", { class: "play-notice", role: "alert" });
  private readonly typed = html("input", {
    "aria-label": "Type a move",
    placeholder: "Type a move",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: false,
  });
  private readonly undoButton = button("Undo", () => this.undo());
  private readonly hintButton = button("Hint", () => this.hint());
  private moment: Moment | null = null;
  private picker: Picker | null = null;
  private isTurned = false;

  constructor(
    private readonly game: Game,
    progress: Progress,
    private readonly options: ScreenOptions,
  ) {
    const { layout } = game.description;
    this.sitting = new Sitting(
      game,
      progress,
      (moment) => this.show(moment),
      options.onProgress,
      options.isOnePerson,
    );
    this.stage = new Stage(layout, (spot) => this.picker?.point(spot));
    this.story = new StoryList(layout);
    this.element = this.laidOut();
    this.listen();
  }

  get isUnderWay(): boolean {
    return this.sitting.progress.line.length > 0 && this.moment?.kind !== "over";
  }

  /** It stays until the player's next choice. */
  tell(...content: Child[]): void {
    this.notice.replaceChildren();
    filled(this.notice, {}, content);
  }

  private laidOut(): HTMLElement {
    const { about, layout, hasSecrets } = this.game.description;
    const section = (title: string, isOpen: boolean, ...content: Child[]) =>
      html(
        "details",
        { class: "play-section", open: isOpen ? "" : undefined },
        html("summary", {}, title),
        content,
      );
    const submit = (event: Event) => {
      event.preventDefault();
      this.playTyped();
    };
    return html(
      "div",
      { class: hasSecrets ? "play-layout play-has-secrets" : "play-layout" },
      html(
        "div",
        { class: "play-status" },
        html("div", { role: "status" }, this.headline, this.news),
        this.seats,
      ),
      this.stage.element,
      html("div", { class: "play-actions" }, this.notice, this.choices),
      html(
        "div",
        { class: "play-side" },
        html(
          "div",
          { class: "play-tools" },
          this.undoButton,
          this.hintButton,
          layout.cells.length > 0 && button("Flip", () => this.flip()),
          button("Save", () => this.save()),
          button("New game", this.options.onNewGame),
        ),
        this.options.showsRules &&
          about &&
          section("Rules", true, html("p", { class: "play-about" }, about)),
        section("Moves", true, this.story.element, html("form", { submit }, this.typed)),
        section("Keys", false, html("p", {}, KEYS)),
      ),
    );
  }

  private listen(): void {
    const { drawing } = this.stage;
    allowDragging(drawing, {
      lift: (spot) => this.picker?.lift(spot) ?? false,
      drop: (source, target) => this.picker?.drop(source, target),
    });
    const foresee = ({ target }: Event) =>
      this.picker?.foresee(drawing.spots().find(({ element }) => element.contains(target as Node)));
    for (const type of ["pointerover", "pointerleave", "focusin"])
      drawing.element.addEventListener(type, foresee);
    this.element.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
      if (target === this.typed || ctrlKey || metaKey || altKey) return;
      if (key === "Escape") this.picker?.cancel();
      if (key === "Backspace") this.picker?.back();
      if (key.toLowerCase() === "n") this.options.focus.step(1);
      if (key.toLowerCase() === "p") this.options.focus.step(-1);
    });
  }

  /** The only person at the table, if there is just one. */
  private get you(): number | undefined {
    const { people } = this.sitting;
    return people.length === 1 ? people[0] : undefined;
  }

  // ---- Showing ----

  private show(moment: Moment): void {
    const { description } = this.game;
    const mover = "view" in moment && !moment.view.result ? moment.view.mover : undefined;
    if (moment.kind === "curtain") this.tell();
    this.options.beforeShowing();
    this.moment = moment;
    this.picker = null;
    this.element.dataset.phase = moment.kind;
    this.headline.textContent = headline(description, moment, this.you);
    this.seats.replaceChildren(...seatList(description, this.sitting.progress.seats, mover));
    this.choices.replaceChildren();
    this.hintButton.ariaDisabled = String(moment.kind !== "choosing");
    this.undoButton.ariaDisabled = String(!this.canUndo(moment));
    if (moment.kind === "curtain") this.drawCurtain(moment.to);
    else if (moment.kind === "failed") this.showFailure(moment.message);
    else this.showView(moment);
    this.options.focus.restore();
  }

  private drawCurtain(player: number): void {
    const { description } = this.game;
    const name = playerName(description, player);
    this.story.show([]);
    this.news.replaceChildren();
    this.typed.value = "";
    const lift = button(`I am ${name}`, () => this.sitting.setViewer(player), "play-primary");
    this.stage.cover(
      html(
        "div",
        { class: "play-curtain" },
        html("p", {}, "Only ", playerChip(description.layout, player), " may look now."),
        lift,
      ),
    );
  }

  private showFailure(message: string): void {
    const { hasSecrets } = this.game.description;
    const cause = html("pre", {}, message);
    // A fault quotes the values that it was about.
    const reveal = button(
      "Show the cause, which may tell a secret",
      () => reveal.replaceWith(cause),
      "play-quiet",
    );
    this.stage.mark({});
    this.choices.append(
      hasSecrets ? reveal : cause,
      button("Try again", () => this.sitting.resume(), "play-primary"),
    );
  }

  private showView(moment: SeenMoment): void {
    const { view, line, viewer } = moment;
    this.showStage(moment);
    this.quietly(storyToTell(this.game, line, view.story), (story) => {
      if (this.moment === moment) this.showStory(story, viewer ?? this.you);
    });
    if (moment.kind === "choosing") this.picker = this.newPicker(moment);
    if (moment.kind === "passing") {
      const label = `Hide, and pass to ${playerName(this.game.description, moment.to)}`;
      this.choices.append(button(label, () => this.sitting.setViewer(undefined), "play-primary"));
    }
    if (!view.result) return;
    const hasHidden = viewer !== null && this.game.description.hasSecrets;
    const again = button("Play again", this.options.onPlayAgain, "play-primary");
    const reveal = hasHidden && button("Show what was hidden", () => this.sitting.setViewer(null));
    filled(this.choices, {}, [
      resultDetails(this.game.description, view.result),
      html("div", { class: "play-row" }, again, reveal),
    ]);
  }

  private showStage({ view, viewer }: SeenMoment): void {
    const { layout, hasSecrets } = this.game.description;
    const seat = this.you ?? (hasSecrets ? (viewer ?? undefined) : undefined);
    this.stage.show(view, orientationFor(layout, this.options.start, seat, this.isTurned));
  }

  private showStory(story: readonly Passage[], player?: number): void {
    this.story.show(story);
    this.news.replaceChildren(...recentNews(this.game.description.layout, story, player));
  }

  private newPicker({ view: { scene, mover }, line }: SeenMoment): Picker {
    return new Picker(
      { game: this.game, line, scene, mover },
      this.stage,
      this.choices,
      this.sitting.signal,
      {
        onMove: (move) => this.play(move),
        onRefusal: (refusal) => this.showRefusal(refusal),
        onFailure: (error) =>
          isAbort(error) || this.show({ kind: "failed", message: error.message }),
        onOffer: () => this.options.focus.restore(),
      },
    );
  }

  private showRefusal(refusal: Refusal | null): void {
    const lines =
      refusal?.lines &&
      html("details", {}, html("summary", {}, "The rule"), html("pre", {}, refusal.lines));
    this.tell(
      refusal && html("div", { class: "play-refusal" }, html("p", {}, refusal.message), lines),
    );
  }

  // ---- The controls ----

  /** The answer is used only if the game has not gone on meanwhile. */
  private quietly<Value>(promise: Promise<Value>, use: (value: Value) => void): void {
    const { signal } = this.sitting;
    promise
      .then((value) => signal.aborted || use(value))
      .catch(
        (error: Error) =>
          signal.aborted || isAbort(error) || this.showRefusal({ message: error.message }),
      );
  }

  private endTurn(): void {
    this.picker = null;
    this.element.dataset.phase = "waiting";
    this.stage.mark({});
    this.choices.replaceChildren();
    this.tell();
  }

  private play(move: string): void {
    this.endTurn();
    this.sitting.play(move);
  }

  private playTyped(): void {
    const typed = this.typed.value.trim();
    if (!typed || !this.picker) return;
    this.quietly(this.game.explain(this.sitting.progress.line, typed), (explanation) => {
      if (explanation.move === null) return this.showRefusal(refusalOfTyped(typed, explanation));
      this.typed.value = "";
      this.play(explanation.move);
    });
  }

  private canUndo(moment: Moment): boolean {
    const { hasCurtain, people, progress } = this.sitting;
    if (moment.kind === "failed") return progress.line.length > 0;
    if (hasCurtain || moment.kind === "curtain") return false;
    return moment.view.story.some(
      (passage) =>
        passage.kind === "move" && passage.steps.some(({ mover }) => people.includes(mover)),
    );
  }

  private undo(): void {
    if (this.moment && this.canUndo(this.moment)) {
      this.endTurn();
      this.sitting.undo();
    } else {
      this.tell(
        html(
          "p",
          {},
          this.sitting.hasCurtain ? NO_UNDO : "There is no move of yours to take back.",
        ),
      );
    }
  }

  private hint(): void {
    const { picker, game } = this;
    const {
      progress: { line },
      signal,
    } = this.sitting;
    if (!picker || this.hintButton.ariaDisabled === "true") return;
    this.hintButton.ariaDisabled = "true";
    this.tell(html("p", {}, "Looking for a good move…"));
    const find = async () => {
      const { move } = await game.search(line, HINT_LEVEL, { signal });
      return { move, text: (await usualTexts(game, [...line, move])).at(-1) };
    };
    const found = find().finally(
      () => picker === this.picker && (this.hintButton.ariaDisabled = "false"),
    );
    this.quietly(found, ({ move, text }) => {
      picker.hint(move);
      this.tell(
        html(
          "p",
          { class: "play-hint" },
          html("span", {}, "Try ", html("b", {}, text), "."),
          button("Play it", () => this.play(move), "play-quiet"),
        ),
      );
    });
  }

  private flip(): void {
    this.isTurned = !this.isTurned;
    if (this.moment && "view" in this.moment) this.showStage(this.moment);
    this.picker?.refresh();
  }

  private save(): void {
    const { hasSecrets, hasRounds } = this.game.description;
    const caution = hasSecrets || hasRounds ? " It holds every secret." : "";
    this.quietly(saveRecord(this.game, this.sitting.progress), (name) =>
      this.tell(
        html(
          "p",
          {},
          "The game is saved as ",
          html("b", {}, name),
          `, which you can send to the designer.${caution}`,
        ),
      ),
    );
  }
}
