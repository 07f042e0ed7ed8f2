// The panel beside the table. On a narrow screen it covers the table instead.

import { form } from "../common/dialog.js";
import { $, button, h, refill } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { documentNamed, work } from "../matter/work.js";
import { editorOfOne } from "./editor.js";
import { aboutFact, actionsOn, sourceCard } from "./fact-panel.js";
import { leadOf } from "./facts.js";
import { cursor, goTo } from "./table.js";
import { onView, openFact, showList, view } from "./view.js";

const wide = matchMedia("(width >= 900px)");
const panel = $("panel");
let drawn = null; // the fact or the document's id
let citation = null;
let editor = null;

export const isPanelBeside = () => wide.matches;

function close() {
  openFact(null);
  goTo(cursor, { focus: true });
}

function head(title, ...tools) {
  return h("header", {}, h("h2", {}, title), tools, button("✕", close, { class: "quiet icon", "aria-label": "Close the source" }));
}

function stepper(name, sign, step) {
  const next = view.rows[view.rows.indexOf(view.fact) + step];
  return button(sign, () => openFact(next), { class: "quiet icon", "aria-label": name, title: name, disabled: !next });
}

function edit() {
  const finish = () => {
    editor = null;
    draw();
    if (isPanelBeside()) goTo(cursor, { focus: true });
  };
  const { content, ...options } = editorOfOne(view.fact);
  editor = form(content, { ...options, close: finish });
  draw();
  editor.querySelector("input").select();
  editor.querySelector("input").focus();
}

function showCitation(chosen) {
  citation = chosen;
  draw();
  revealSource();
}

function revealSource() {
  panel.scrollTop = 0;
  panel.querySelector("mark.cited")?.scrollIntoView({ block: "nearest", container: "nearest" });
}

function factContent(fact) {
  return [
    head(fact.label || "No date", stepper("Previous fact", "↑", -1), stepper("Next fact", "↓", 1)),
    editor ?? [
      fact.text !== citation.text && h("p.wording", { dir: "auto" }, fact.text),
      fact.note && h("p.note", {}, fact.note),
      !work.stored && actionsOn(fact, edit),
    ],
    aboutFact(fact, citation, showCitation),
  ];
}

function guide() {
  const queue = view.lists.review.length;
  const review = () => {
    showList("review");
    openFact(view.rows[0], { enter: true });
  };
  return h("div.guide", {},
    h("h2", {}, "Check each row against its source"),
    h("p", {}, "Select a row to see its words in the document, and how its date was reached. These rows were found by a program: a date can be wrong, and a fact can be missed."),
    queue && button(`Review ${counted(queue, "flagged fact")}`, review),
  );
}

function draw() {
  const { fact, document: id } = view;
  const isDocument = Boolean(id && documentNamed(id)?.read);
  refill(panel, fact ? factContent(fact) : isDocument ? [head("Document"), sourceCard(id)] : guide());
  panel.classList.toggle("open", Boolean(fact) || isDocument);
  cover();
}

function cover() {
  const isCovering = !isPanelBeside() && panel.classList.contains("open");
  $("facts").inert = $("masthead").inert = isCovering;
  if (isCovering && !panel.contains(document.activeElement)) panel.focus();
}

function follow({ enter, edit: isToEdit }) {
  const subject = view.fact ?? view.document;
  const isAnother = (subject?.id ?? subject) !== (drawn?.id ?? drawn);
  if (subject !== drawn || !subject) {
    // A form that is being filled in outlasts a new chronology.
    if (isAnother) editor = null;
    [drawn, citation] = [subject, view.fact && leadOf(view.fact)];
    if (!editor) draw();
    if (isAnother) revealSource();
  }
  if (isToEdit) edit();
  else if (enter) panel.focus();
}

export function startPanel() {
  onView("selection", follow);
  wide.addEventListener("change", cover);
  panel.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (editor) editor.querySelector(".buttons button").click();
    else if (isPanelBeside()) goTo(cursor, { focus: true });
    else close();
  });
}
