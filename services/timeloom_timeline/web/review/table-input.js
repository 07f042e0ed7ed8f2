// The mouse and the keys, in the table.

import { $ } from "../common/dom.js";
import { hide, markChecked } from "../matter/corrections.js";
import { work } from "../matter/work.js";
import { isPanelBeside } from "./panel.js";
import { cursor, goTo, indexOf } from "./table.js";
import { openFact, tick, tickedFacts, view } from "./view.js";

const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity };

const between = (one, other) => view.rows.slice(Math.min(one, other), Math.max(one, other) + 1);
const meant = () => (view.ticked.size ? tickedFacts() : [view.rows[cursor]]);

const READING_KEYS = {
  Enter: (fact) => openFact(fact, { enter: true }),
  Escape: () => (view.ticked.size ? tick(view.rows, false) : openFact(null)),
};
const CORRECTING_KEYS = {
  " ": (fact) => tick([fact], !view.ticked.has(fact.id)),
  e: (fact) => openFact(fact, { edit: true }),
  h: () => hide(meant(), view.list !== "hidden"),
  c: () => markChecked(meant()),
};

function onClick(event) {
  const row = event.target.closest(".row");
  if (!row) return;
  const [from, index] = [cursor, indexOf(row)];
  const fact = view.rows[index];
  goTo(index, { focus: true });
  if (work.stored || !(event.target.closest(".tick") || event.shiftKey)) return openFact(fact);
  getSelection().removeAllRanges();
  tick(event.shiftKey ? between(from, index) : [fact], event.shiftKey || !view.ticked.has(fact.id));
}

function onKey(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const act = READING_KEYS[event.key] ?? (work.stored ? null : CORRECTING_KEYS[event.key]);
  if (hasModifier && event.key === "a" && !work.stored) tick(view.rows, true);
  else if (hasModifier) return;
  else if (event.key in STEPS) move(STEPS[event.key], event.shiftKey);
  else if (act) act(view.rows[cursor]);
  else return;
  event.preventDefault();
}

function move(step, isTicking) {
  const from = cursor;
  goTo(cursor + step, { focus: true });
  if (isTicking && !work.stored) tick(between(from, cursor), true);
  if (isPanelBeside()) openFact(view.rows[cursor]);
}

export function startTableInput() {
  $("rows").addEventListener("click", onClick);
  $("rows").addEventListener("keydown", onKey);
  $("tick-all").addEventListener("change", ({ target }) => tick(view.rows, target.checked));
}
