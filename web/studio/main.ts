/** The studio: an editor, and beside it the game that its text makes. */

import { Engine } from "../engine/engine.ts";
import { carriedRules, carriedText } from "../engine/page.ts";
import { setUpBalancing } from "./balancing.ts";
import { setUpChecking } from "./checking.ts";
import { Drafts } from "./drafts.ts";
import { Editor } from "./editor.ts";
import { announce, byId } from "./elements.ts";
import { openFirstDraft, setUpFiles } from "./files.ts";
import { setUpGuide } from "./guide.ts";
import { setUpParams } from "./params.ts";
import { Playing } from "./playing.ts";
import { setUpProblems } from "./problems.ts";
import { setUpSharing } from "./sharing.ts";
import { setUpTabs } from "./tabs.ts";
import { Workspace } from "./workspace.ts";
import "./studio.css";
import "./editor.css";
import "./guide.css";

async function createEditor(engine: Engine, workspace: Workspace): Promise<Editor> {
  const editor = new Editor(byId("editor"), engine, await engine.vocabulary(), {
    onEdit: (text) => workspace.edit(text),
    onHelp: (help) => byId("help").replaceChildren(...(help ? [help] : [])),
  });
  workspace.on("opened", () => {
    editor.open(workspace.draft?.text ?? "");
    document.title = `${workspace.name} – gameplay studio`;
  });
  workspace.on("replaced", () => {
    const { draft } = workspace;
    if (!draft) workspace.edit(editor.text);
    else if (draft.text !== editor.text) editor.replace(draft.text);
  });
  workspace.on("compiled", () => {
    editor.setBases(workspace.game?.description.bases ?? []).catch((error: Error) => announce(error.message));
  });
  return editor;
}

async function start(): Promise<void> {
  setUpTabs();
  const engine = await Engine.load(carriedText("engine"));
  const workspace = new Workspace(engine, new Drafts((isKept) => (byId("unkept").hidden = isKept)));
  const editor = await createEditor(engine, workspace);
  setUpFiles(workspace, editor, await engine.bundledGames());
  setUpProblems(workspace, editor);
  setUpParams(workspace);
  setUpChecking(workspace, editor, new Playing(workspace, editor));
  setUpBalancing(workspace);
  setUpSharing(workspace);
  setUpGuide(workspace, editor);
  openFirstDraft(workspace, carriedRules());
}

start().catch((error: Error) => {
  document.body.textContent = `The studio could not start, and needs a browser from 2023 or later: ${error.message}`;
});
