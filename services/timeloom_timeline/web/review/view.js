// What is on the screen: the list, its filters, the open fact and the ticked ones.

import { chronology } from "../matter/compiling.js";
import { isWithin, placeOf } from "../matter/corrections.js";
import { isDisputed, needsReview } from "./facts.js";
import { filtered } from "./filters.js";

export const view = {
  list: "facts", // facts | review | hidden
  filters: JSON.parse(sessionStorage.getItem("timeloom-filters")) ?? {},
  lists: { facts: [], review: [], hidden: [] }, // after the filters
  rows: [],
  fact: null, // shown beside the table
  document: null, // the id of a document that is shown there instead
  ticked: new Set(), // of facts' ids, all among the rows
};

const listeners = { rows: [], selection: [] };
export const onView = (topic, listener) => listeners[topic].push(listener);
const tell = (topic, detail) => listeners[topic].forEach((listener) => listener(detail));

/** After a change of chronology, list or filters. `isSameList` keeps the reader's place. */
export function refreshView({ isSameList = true } = {}) {
  const facts = filtered(chronology.facts, view.filters);
  const queue = facts.filter(needsReview);
  const review = [...queue.filter(isDisputed), ...queue.filter((fact) => !isDisputed(fact))];
  const place = view.rows.indexOf(view.fact);
  view.lists = { facts, review, hidden: filtered(chronology.hidden, view.filters) };
  view.rows = view.lists[view.list];
  // When the open fact leaves the list, the next takes its place: that is how a queue is worked.
  const next = isSameList ? view.rows[Math.min(place, view.rows.length - 1)] : null;
  view.fact = view.fact && (successorOf(view.fact) ?? next ?? null);
  view.ticked = new Set(view.rows.map(({ id }) => id).filter((id) => view.ticked.has(id)));
  tell("rows", { isSameList });
  tell("selection", {});
}

function successorOf(fact) {
  const place = placeOf(fact.citations[0]);
  const cites = (citation) => citation.document === place.document && isWithin(place, placeOf(citation));
  return view.rows.find(({ id }) => id === fact.id) ?? view.rows.find(({ citations }) => citations.some(cites));
}

export function showList(list) {
  view.list = list;
  refreshView({ isSameList: false });
}

/** An empty value lifts its filter. */
export function setFilters(update) {
  view.filters = Object.fromEntries(Object.entries({ ...view.filters, ...update }).filter(([, value]) => value));
  sessionStorage.setItem("timeloom-filters", JSON.stringify(view.filters));
  refreshView({ isSameList: false });
}

export const clearFilters = () => setFilters(Object.fromEntries(Object.keys(view.filters).map((name) => [name, ""])));

/** `enter` moves the focus to the panel, and `edit` to its form. */
export function openFact(fact, intent = {}) {
  Object.assign(view, { fact, document: null });
  tell("selection", intent);
}

export function openDocument(id) {
  Object.assign(view, { fact: null, document: id });
  tell("selection", { enter: true });
}

export function tick(facts, isTicked) {
  for (const { id } of facts) view.ticked[isTicked ? "add" : "delete"](id);
  tell("selection", {});
}

export const tickedFacts = () => view.rows.filter(({ id }) => view.ticked.has(id));
