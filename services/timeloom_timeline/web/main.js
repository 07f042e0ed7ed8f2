// The chronology page. `matter/` holds the work, `review/` shows it, and `dialogs/` changes it.

import { $, isTyping } from "./common/dom.js";
import { chooseFiles, takeFiles } from "./common/files.js";
import { clearComplaint, complain, reporting, say } from "./common/notices.js";
import { openErase, openKeys } from "./dialogs/about.js";
import { openCorrections } from "./dialogs/corrections.js";
import { openDocuments, refreshDocuments } from "./dialogs/documents.js";
import { openDownloads, save } from "./dialogs/downloads.js";
import { openPaste } from "./dialogs/paste.js";
import { openSettings } from "./dialogs/settings.js";
import { forgetOutdated } from "./matter/accounts.js";
import { addFiles, mayReplace, openExample } from "./matter/adding.js";
import { chronology, compile, keepUp, onChronology, restoreChronology, standing } from "./matter/compiling.js";
import { cancelJobs, isWorking } from "./matter/jobs.js";
import { keepWork, onOtherTab, restoreWork } from "./matter/keeping.js";
import { BLANK, change, onWork, redo, steps, undo, work } from "./matter/work.js";
import { drawBanners } from "./review/banners.js";
import { startControls } from "./review/controls.js";
import { startOverview } from "./review/overview.js";
import { startPanel } from "./review/panel.js";
import { startTable } from "./review/table.js";
import { startTableInput } from "./review/table-input.js";
import { clearFilters, refreshView, showList } from "./review/view.js";

const take = reporting((files) => {
  clearComplaint();
  return addFiles(files);
});

function travel(move, word) {
  cancelJobs();
  const name = move();
  if (name) say(`${word}: ${name}.`);
}

const COMMANDS = {
  files: () => chooseFiles(take),
  folder: () => chooseFiles(take, { folder: true }),
  paste: () => openPaste(),
  example: openExample,
  documents: openDocuments,
  settings: openSettings,
  corrections: openCorrections,
  download: openDownloads,
  save,
  undo: () => travel(undo, "Undone"),
  redo: () => travel(redo, "Redone"),
  cancel: cancelJobs,
  keys: openKeys,
  erase: openErase,
  search: () => $("search").select() ?? $("search").focus(),
  async new() {
    if (!(await mayReplace())) return;
    cancelJobs();
    change("Started a new chronology", BLANK);
    say("Started a new chronology. Undo brings back the last one.");
  },
};
const run = reporting((name) => COMMANDS[name]());

function onClick({ target }) {
  const name = target.closest("[data-command]")?.dataset.command;
  if (!name) return;
  target.closest("[popover]")?.hidePopover();
  run(name);
}

function onKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
  const history = !isTyping(event) && { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  // The browser's own search would miss the rows that are not drawn. A second Ctrl+F reaches it.
  const table = work.documents.length && { s: "save", f: event.target !== $("search") && "search" };
  const name = { ...history, ...table }[event.key.toLowerCase()];
  if (!name) return;
  event.preventDefault();
  run(name);
}

function onPaste(event) {
  const text = event.clipboardData.getData("text/plain");
  if (event.defaultPrevented || isTyping(event) || !text.trim()) return;
  event.preventDefault();
  openPaste(text);
}

let shown = null;

function draw() {
  const isBlank = !work.documents.length;
  document.body.classList.toggle("blank", isBlank);
  document.body.classList.toggle("read-only", Boolean(work.stored));
  document.title = work.title ? `${work.title} · Timeloom` : "Timeloom";
  if (document.activeElement !== $("title")) $("title").value = work.title;
  for (const [name, step] of Object.entries(steps())) Object.assign($(name), { disabled: !step, title: step ?? "" });
  $("table").setAttribute("aria-busy", standing === "compiling");
  drawBanners();
  refreshDocuments();
  if (shown === chronology.facts) return;
  shown = chronology.facts;
  refreshView();
}

let documents = [];

function follow() {
  const isKept = ({ id }) => work.documents.some((each) => each.id === id);
  if (documents.length && !documents.some(isKept)) {
    clearFilters();
    showList("facts");
  }
  documents = work.documents;
  keepUp();
  draw();
}

async function restore() {
  await restoreWork();
  await restoreChronology();
}

startTable();
startTableInput();
startControls();
startOverview();
startPanel();
await restore().catch(() => complain(new Error("This browser does not let Timeloom keep your work. Save it as a file before you leave.")));
onChronology(draw);
onWork(() => keepWork().catch(complain));
onWork(follow);
onOtherTab(reporting(async () => isWorking() || restore().then(compile)));
takeFiles(take);
addEventListener("click", onClick);
addEventListener("keydown", onKey);
addEventListener("paste", onPaste);
addEventListener("beforeunload", (event) => isWorking() && event.preventDefault());
$("title").addEventListener("change", () => change("Renamed the chronology", { title: $("title").value.trim() }));
follow();
document.body.classList.remove("loading");
forgetOutdated().then(keepUp, complain);
