// The service's HTML export, shown in the page: one view at a time, with headings, counts and a search.

import { $, fill, h } from "../common/dom.js";
import { say } from "../common/notices.js";
import { counted, plainly } from "../common/wording.js";
import { enableSelection, isVisible } from "./selection.js";

const FILTERS = ["undated", "reporting"];
const ITEMS = { drawing: ".bars a", chronology: "tbody tr[data-key]", passage: ".passage .event" };
const MOST_HEADINGS = 25;
const NO_DATES = "This model puts events in order, but has dated none of these. Choose hybrid for dates.";

let report = null;
let select = null;

const all = (selector) => [...report.querySelectorAll(selector)];
const itemsIn = (view) => all(ITEMS[view]).filter(isVisible);

function yearOf(row) {
  const label = row.cells[0].textContent;
  return row.matches(".dated, .approximate") && !/\bBC/.test(label) && label.match(/\b\d{4}/)?.[0];
}

export const hiddenKinds = () => FILTERS.filter((kind) => report?.querySelector(`.hide-${kind}`).checked);

/** With `isWhole`, the periods to zoom to are taken from it. */
export function showReport(html, { model, isWhole }) {
  const hidden = hiddenKinds();
  // The export's head is left out: this page has the same styles already.
  report = new DOMParser().parseFromString(html.slice(html.indexOf("<body>")), "text/html").querySelector(".report");
  for (const kind of hidden) report.querySelector(`.hide-${kind}`).checked = true;
  for (const warning of all(".warnings li")) warning.lastChild.textContent = ` ${plainly(warning.lastChild.textContent)}`;
  if (model !== "hybrid" && !report.querySelector("tbody .dated")) report.querySelector(".summary").append(h("p.warning", {}, NO_DATES));
  report.querySelector(".summary p").append(h("b", { id: "counts", "aria-live": "polite" }));
  report.addEventListener("change", count);
  const periods = addHeadings();
  if (isWhole) fill($("during"), new Option("All dates", ""), periods.map((period) => new Option(namePeriod(period), period)));
  fill($("report"), report);
  $("result").hidden = false;
  select = enableSelection(report, $("detail"));
  count();
}

const namePeriod = (period) => (period.length < 4 ? `${period.padEnd(4, "0")}s` : period);

/** Years, or else decades or centuries, as TimeML writes them: 1956, 195, 19. */
function addHeadings() {
  const dated = all(ITEMS.chronology).filter(yearOf);
  const periodsOf = (digits) => [...new Set(dated.map((row) => yearOf(row).slice(0, digits)))].sort();
  const digits = [4, 3].find((length) => periodsOf(length).length <= MOST_HEADINGS) ?? 2;
  let last = "";
  for (const row of dated) {
    const period = yearOf(row).slice(0, digits);
    if (period <= last) continue;
    row.before(h("tr.period", {}, h("th", { colspan: 3, scope: "rowgroup" }, namePeriod(period))));
    last = period;
  }
  return periodsOf(digits);
}

function count() {
  const kinds = hiddenKinds();
  const rows = all(ITEMS.chronology);
  const hidden = rows.filter((row) => kinds.some((kind) => row.classList.contains(kind))).length;
  $("counts").textContent = kinds.length ? ` · ${counted(rows.length - hidden, "event")} shown, ${hidden} hidden` : "";
}

/** The new view opens at the selected event, or else at the one that the last view had reached. */
export function showView(view) {
  const top = $("bar").getBoundingClientRect().bottom;
  const items = itemsIn($("result").dataset.view);
  const reached = items.find((item) => item.matches(".selected")) ?? items.find((item) => item.getBoundingClientRect().top >= top);
  $("result").dataset.view = view;
  for (const button of $("views").children) button.setAttribute("aria-pressed", button.value === view);
  const same = itemsIn(view).find((item) => item.dataset.key === reached?.dataset.key);
  if (reached !== items[0] || reached?.matches(".selected")) same?.scrollIntoView({ block: "center" });
}

export function findNext(words) {
  const rows = all(ITEMS.chronology).filter((row) => row.textContent.toLowerCase().includes(words.toLowerCase()));
  const keys = new Set(rows.map((row) => row.dataset.key));
  const found = itemsIn($("result").dataset.view).filter((item) => keys.has(item.dataset.key));
  if (!found.length) return say(`No event matches “${words}”.`);
  const index = (found.findIndex((item) => item.matches(".selected")) + 1) % found.length;
  select(found[index]);
  found[index].scrollIntoView({ block: "center" });
  say(`${index + 1} of ${found.length}`);
}
