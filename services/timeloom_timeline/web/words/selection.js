// Selecting an event or a time expression in one panel shows it in the others.

import { fill, h } from "../common/dom.js";
import { plainly } from "../common/wording.js";

const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity };
const HINT = "Select an event or a date to see its evidence. Arrow keys move; Esc clears.";

export const isVisible = (element) => element.getClientRects().length > 0;
const stops = (panel) => [...panel.querySelectorAll("a")].filter(isVisible);

/** Makes a report interactive, and gives the function that selects. `detail` describes the selection. */
export function enableSelection(report, detail) {
  const panels = [...report.querySelectorAll(".panel")];
  const mark = (key) => report.querySelector(`#text-${key}`);
  detail.textContent = HINT;
  // One tab stop a panel, or 500 events would be 1,500 presses of Tab.
  for (const panel of panels) moveTabStop(panel, panel.querySelector("a"));

  report.addEventListener("click", (event) => {
    const chosen = event.target.closest("[data-key]");
    if (!chosen) return;
    event.preventDefault();
    select(chosen);
  });

  report.addEventListener("change", () => {
    for (const panel of panels.filter(isVisible)) moveTabStop(panel, stops(panel)[0]);
  });

  report.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return clear();
    const link = event.target.closest(".panel a");
    if (!link || !(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const links = stops(link.closest(".panel"));
    const index = Math.max(0, Math.min(links.length - 1, links.indexOf(link) + STEPS[event.key]));
    links[index].focus();
    select(links[index].closest("[data-key]"));
  });

  function clear() {
    for (const lit of report.querySelectorAll(".selected, .related")) lit.classList.remove("selected", "related");
    detail.textContent = HINT;
  }

  /** Its evidence, and what that was counted from in turn. */
  function evidenceOf(key) {
    const keys = new Set([key]);
    for (const each of keys) for (const cited of mark(each)?.dataset.evidence?.split(" ") ?? []) if (cited) keys.add(cited);
    return [...keys].slice(1).map(mark).filter(Boolean);
  }

  function select(chosen) {
    clear();
    const { key } = chosen.dataset;
    const evidence = evidenceOf(key);
    for (const element of report.querySelectorAll(`[data-key="${key}"]`)) element.classList.add("selected");
    for (const element of [...report.querySelectorAll(`[data-evidence~="${key}"]`), ...evidence]) element.classList.add("related");

    for (const panel of panels) {
      const lit = panel.contains(chosen) ? chosen : (panel.querySelector(".selected") ?? panel.querySelector(".related"));
      if (!lit) continue;
      moveTabStop(panel, lit.matches("a") ? lit : lit.querySelector("a"));
      if (lit !== chosen && isVisible(lit)) lit.scrollIntoView({ block: "nearest" });
    }
    const from = evidence.map((each) => `“${each.textContent}”`).join(" and ");
    fill(detail, h("b", {}, mark(key).textContent), ` · ${plainly(mark(key).title)}`, from && ` · from ${from}`);
  }

  return select;
}

function moveTabStop(panel, stop) {
  for (const link of panel.querySelectorAll("a:not([tabindex='-1'])")) link.tabIndex = -1;
  if (stop) stop.tabIndex = 0;
}
