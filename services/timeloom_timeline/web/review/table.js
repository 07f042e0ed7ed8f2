// The table of facts. It is one tab stop, and the page itself scrolls it.

import { $ } from "../common/dom.js";
import { Blocks } from "./blocks.js";
import { headingsOf } from "./headings.js";
import { headingRow, rowOf } from "./row.js";
import { onView, view } from "./view.js";

let headings = [];
let positions = []; // of each row among all, headings included, for a screen reader
let facts = [];
let uses = new Map(); // of each wording
export let cursor = 0;

const blocks = new Blocks($("rows"), render, () => cursor);
const rendered = () => [...$("rows").querySelectorAll(".row")];
const ceiling = () => Math.max(0, $("controls").getBoundingClientRect().bottom);
export const indexOf = (row) => Number(row.dataset.index);

function render(index) {
  const row = rowOf(facts[index], { isShared: uses.get(facts[index].text) > 1 });
  row.dataset.index = index;
  row.setAttribute("aria-rowindex", positions[index]);
  mark(row);
  if (!headings[index]) return [row];
  const heading = headingRow(headings[index]);
  heading.setAttribute("aria-rowindex", positions[index] - 1);
  return [heading, row];
}

function mark(row) {
  const fact = facts[indexOf(row)];
  const isTicked = view.ticked.has(fact.id);
  row.tabIndex = indexOf(row) === cursor ? 0 : -1;
  row.setAttribute("aria-current", fact === view.fact);
  row.setAttribute("aria-selected", isTicked);
  row.querySelector("input").checked = isTicked;
}

function rowAt(index, options) {
  blocks.ensure(index, options);
  return $("rows").querySelector(`[data-index="${index}"]`);
}

export function rowsInSight() {
  const top = ceiling();
  return rendered().filter((row) => {
    const box = row.getBoundingClientRect();
    return box.bottom > top + 8 && box.top < innerHeight;
  });
}

/** `block` is as in `scrollIntoView`. */
export function goTo(index, { focus = false, block = "nearest" } = {}) {
  if (!facts.length) return;
  cursor = Math.max(0, Math.min(facts.length - 1, index));
  const row = rowAt(cursor, { around: true });
  rendered().forEach(mark);
  (headings[cursor] && block === "start" ? row.previousSibling : row).scrollIntoView({ block });
  if (focus) row.focus({ preventScroll: true });
}

function redraw({ isSameList }) {
  const hadFocus = $("rows").contains(document.activeElement);
  const inSight = isSameList && scrollY ? rowsInSight() : [];
  const held = inSight.map((row) => ({ fact: facts[indexOf(row)], top: row.getBoundingClientRect().top }));

  facts = view.rows;
  uses = new Map();
  for (const { text } of facts) uses.set(text, (uses.get(text) ?? 0) + 1);
  headings = headingsOf(facts, view.list);
  let position = 1;
  positions = headings.map((heading) => (position += heading ? 2 : 1));
  $("table").setAttribute("aria-rowcount", position);
  $("table").hidden = !facts.length;
  cursor = view.fact ? facts.indexOf(view.fact) : isSameList ? Math.max(0, Math.min(cursor, facts.length - 1)) : 0;
  blocks.reset(facts.length);
  blocks.ensure(cursor, { around: true });

  if (isSameList) holdStill(held);
  else if (view.fact) goTo(cursor, { block: "center" });
  else scrollTo(0, 0);
  if (hadFocus) rowAt(cursor)?.focus({ preventScroll: true });
}

/** Puts a row that was in sight, and has kept its date, back where it was. */
function holdStill(held) {
  for (const { fact, top } of held) {
    const index = facts.findIndex(({ id, label }) => id === fact.id && label === fact.label);
    if (index >= 0) return scrollBy(0, rowAt(index, { around: true }).getBoundingClientRect().top - top);
  }
}

let followed = null;

function follow() {
  const index = facts.indexOf(view.fact);
  const place = view.fact && `${view.fact.id} ${view.fact.label}`;
  if (index >= 0 && place !== followed) goTo(index);
  else rendered().forEach(mark);
  followed = place;
}

export function startTable() {
  onView("rows", redraw);
  onView("selection", follow);
  // A row that is scrolled to must stop below the controls, which stay on the screen.
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--controls", `${$("controls").offsetHeight}px`);
  }).observe($("controls"));
}
