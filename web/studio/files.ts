/** The bar at the top: choosing, starting, opening, saving, renaming and deleting drafts. */

import { html } from "../board/dom.js";
import type { RuleFile, Rules } from "../engine/engine.ts";
import type { Editor } from "./editor.ts";
import { announce, button, byId, download } from "./elements.ts";
import type { Workspace } from "./workspace.ts";

/** cli/starter.game: a whole rule file but for its `game` line. */
declare const STARTER: string;

const FIRST_FILE = { name: "my-game.game", text: `game "My game"\n${STARTER}` };
const MOST_FILE_BYTES = 4 << 20;

function startFrom(workspace: Workspace, { name, text }: RuleFile): void {
  const { drafts } = workspace;
  const free = drafts.get(name)?.text === text ? name : drafts.freeName(name);
  if (!drafts.get(free)) drafts.change(free, { text, state: "sample" });
  workspace.open(free);
}

/** The first of them is opened. */
export function adoptFiles(workspace: Workspace, files: RuleFile[], settings: string[] = []): void {
  const asides = files.flatMap((file) => workspace.drafts.adopt(file) ?? []);
  if (asides.length) announce(`Your earlier draft is kept as ${asides.join(" and ")}.`);
  const pairs = settings.map((setting) => setting.split("=").map((part) => part.trim()));
  workspace.drafts.change(files[0].name, { settings: Object.fromEntries(pairs) });
  workspace.open(files[0].name);
}

/**
 * Opens the rules that the page was made for, the first time that it is loaded with them. After that
 * it goes back to the draft that was open.
 */
export function openFirstDraft(workspace: Workspace, carried: Rules | null): void {
  const { drafts } = workspace;
  const key = `page/${carried?.name ?? ""}`;
  const last = drafts.note<{ carried: Rules | null; open: string }>(key);
  workspace.on("opened", () => drafts.setNote(key, { carried, open: workspace.name }));
  const isAsBefore = last && JSON.stringify(last.carried) === JSON.stringify(carried);
  if (isAsBefore && drafts.get(last.open)) return workspace.open(last.open);
  if (!carried) return startFrom(workspace, FIRST_FILE);
  const bases = Object.entries(carried.files ?? {}).map(([name, text]) => ({ name, text }));
  adoptFiles(workspace, [carried, ...bases], carried.settings);
}

async function read(file: File): Promise<RuleFile> {
  if (file.size > MOST_FILE_BYTES) throw new Error(`${file.name} is larger than the limit of 4 MB.`);
  const bytes = await file.arrayBuffer();
  const refusal = new Error(`${file.name} is not UTF-8 text. Save it as that, and open it again.`);
  if (new Uint8Array(bytes).includes(0)) throw refusal;
  try {
    return { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw refusal;
  }
}

function setUpOpening(workspace: Workspace): void {
  const open = (files: FileList | null | undefined) => {
    if (!files?.length) return;
    Promise.all([...files].map(read)).then(
      (texts) => adoptFiles(workspace, texts),
      (error: Error) => announce(error.message),
    );
  };
  const input = byId<HTMLInputElement>("file-input");
  byId("open").onclick = () => input.click();
  input.onchange = () => {
    open(input.files);
    input.value = "";
  };
  const takeDrop = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") open(event.dataTransfer.files);
  };
  addEventListener("dragover", takeDrop, { capture: true });
  addEventListener("drop", takeDrop, { capture: true });
}

function setUpSaving(workspace: Workspace, editor: Editor): void {
  // It stays "edited": a download can be called off, and we are not told.
  const save = () => download(workspace.name, ".game", editor.text);
  byId("save").onclick = save;
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
}

function setUpGallery(workspace: Workspace, bundled: RuleFile[]): void {
  const dialog = byId<HTMLDialogElement>("gallery");
  const filter = byId<HTMLInputElement>("gallery-filter");
  const choice = (title: string, file: RuleFile) =>
    button(title, () => {
      dialog.close();
      startFrom(workspace, file);
    });
  const titleOf = ({ name, text }: RuleFile) => text.match(/^game "(.*)"/m)?.[1] ?? name;
  const games = bundled.map((file) => choice(titleOf(file), file));
  byId("gallery-own").append(
    choice("A small working game", FIRST_FILE),
    choice("An empty file", { name: "untitled.game", text: "" }),
  );
  byId("gallery-games").append(...games);
  filter.oninput = () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const [i, game] of games.entries())
      game.hidden = !`${game.textContent} ${bundled[i].name}`.toLowerCase().includes(wanted);
  };
  byId("new").onclick = () => dialog.showModal();
}

function rename(workspace: Workspace): void {
  const { drafts, draft } = workspace;
  const typed = prompt("The name of this file", workspace.name)?.trim();
  const name = typed?.replace(/(\.game)?$/, ".game");
  if (!typed || !name || name === workspace.name) return;
  if (drafts.get(name)) return announce(`There is a draft called ${name} already.`);
  drafts.rename(workspace.name, name);
  if (draft?.state === "sample") drafts.change(name, { state: "saved" });
  workspace.open(name);
}

function discard(workspace: Workspace): void {
  const { drafts, name } = workspace;
  if (workspace.draft?.state === "edited" && !confirm(`Delete the draft ${name} from this browser?`)) return;
  drafts.delete(name);
  const [other] = drafts.names();
  if (other) workspace.open(other);
  else startFrom(workspace, FIRST_FILE);
}

export function setUpFiles(workspace: Workspace, editor: Editor, bundled: RuleFile[]): void {
  const chooser = byId<HTMLSelectElement>("drafts");
  const list = () => {
    chooser.replaceChildren(...workspace.drafts.names().map((name) => html("option", { value: name }, name)));
    chooser.value = workspace.name;
  };
  workspace.on("opened", list);
  addEventListener("storage", list);
  chooser.onchange = () => workspace.open(chooser.value);
  byId("rename").onclick = () => rename(workspace);
  byId("delete").onclick = () => discard(workspace);
  setUpGallery(workspace, bundled);
  setUpOpening(workspace);
  setUpSaving(workspace, editor);
}
