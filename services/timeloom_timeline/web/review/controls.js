// Above the table: the lists, the search, the counts, and what can be done with ticked rows.

import { openDialog } from "../common/dialog.js";
import { $, button, fill, h, refill } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { openFilters } from "../dialogs/filters.js";
import { chronology } from "../matter/compiling.js";
import { hide, markChecked, merge } from "../matter/corrections.js";
import { editorOfMany } from "./editor.js";
import { nameFilter } from "./filters.js";
import { cursor, goTo } from "./table.js";
import { clearFilters, onView, setFilters, showList, tick, tickedFacts, view } from "./view.js";

const LISTS = { facts: "Chronology", review: "To review", hidden: "Hidden" };
const NOTHING = {
  facts: "No facts were found. Settings can list every event, and you can add a fact from a document’s own words.",
  review: "Nothing is waiting for review.",
  hidden: "No fact is hidden.",
};

function drawLists() {
  refill($("lists"), Object.entries(LISTS).map(([list, name]) => {
    const count = view.lists[list].length;
    const badge = h(list === "review" && count ? "span.count.urgent" : "span.count", {}, count.toLocaleString("en"));
    return button([name, " ", badge], () => showList(list), { "aria-pressed": String(list === view.list) });
  }));
}

function drawFilters() {
  const filters = Object.entries(view.filters);
  const [shown, all] = [view.lists.facts.length, chronology.facts.length];
  const lift = (filter) => button([nameFilter(filter), " ✕"], () => setFilters({ [filter[0]]: "" }), {
    class: "chip", "aria-label": `Remove the filter ${nameFilter(filter)}`,
  });
  $("filtering").hidden = !filters.length;
  $("counts").textContent = filters.length ? `${shown.toLocaleString("en")} of ${counted(all, "fact")} shown; ${(all - shown).toLocaleString("en")} filtered out` : "";
  refill($("chips"), filters.map(lift), button("Clear filters", clearFilters, { class: "link" }));
  if ($("search").value.trim() !== (view.filters.words ?? "")) $("search").value = view.filters.words ?? "";
  const isEmpty = !view.rows.length && chronology.documents.length;
  $("nothing").textContent = isEmpty ? (filters.length ? "No fact here meets the filters." : NOTHING[view.list]) : "";
  const tags = new Set(chronology.facts.flatMap((fact) => fact.tags));
  fill($("known-tags"), [...tags].map((tag) => new Option(tag)));
}

function drawTicked() {
  const facts = tickedFacts();
  const isHidden = view.list === "hidden";
  const done = () => {
    tick(facts, false);
    goTo(cursor, { focus: true });
  };
  const then = (act) => () => {
    act(facts);
    done();
  };
  const edit = () => {
    const { content, ...options } = editorOfMany(facts);
    openDialog(`Edit ${counted(facts.length, "fact")}`, content, options);
  };
  Object.assign($("tick-all"), { checked: facts.length > 0, indeterminate: facts.length > 0 && facts.length < view.rows.length });
  $("toolbar").hidden = facts.length > 0;
  $("ticked").hidden = !facts.length;
  refill($("ticked"),
    h("b", {}, `${facts.length.toLocaleString("en")} selected`),
    button("Edit…", edit),
    button("Merge", then(merge), { disabled: facts.length < 2 }),
    button("Mark as checked", then(markChecked)),
    button(isHidden ? "Restore" : "Hide", then(() => hide(facts, !isHidden))),
    button("Deselect", done, { class: "link" }),
  );
}

export function startControls() {
  onView("rows", drawLists);
  onView("rows", drawFilters);
  onView("selection", drawTicked);
  $("search").addEventListener("input", () => setFilters({ words: $("search").value.trim() }));
  $("search").addEventListener("keydown", ({ key }) => key === "Enter" && goTo(0, { focus: true }));
  $("open-filters").addEventListener("click", openFilters);
}
