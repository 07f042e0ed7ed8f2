// Selecting an event or a time expression in one panel shows it in the others.

const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity };
const HINT = "Select an event or a date to see it in every panel. Arrow keys move; Esc clears.";

/** Make a report interactive. `detail` is the element that describes the selection. */
export function enableSelection(report, detail) {
  detail.textContent = HINT;
  // One tab stop a panel, or 500 events would be 1,500 presses of Tab.
  for (const panel of report.querySelectorAll(".panel")) moveTabStop(panel, panel.querySelector("a"));

  report.addEventListener("click", (event) => {
    const chosen = event.target.closest("[data-key]");
    if (!chosen) return;
    event.preventDefault();
    select(chosen);
  });

  report.addEventListener("change", () => {
    for (const panel of report.querySelectorAll(".panel")) moveTabStop(panel, stops(panel)[0]);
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

  function select(chosen) {
    clear();
    const { key, evidence = "" } = chosen.dataset;
    const related = evidence.split(" ").filter(Boolean).map((cited) => `#text-${cited}`);
    light(`[data-key="${key}"]`, "selected");
    light([`[data-evidence~="${key}"]`, ...related].join(), "related");

    for (const panel of report.querySelectorAll(".panel")) {
      const shown = (selector) => [...panel.querySelectorAll(selector)].find(isVisible);
      const lit = panel.contains(chosen) ? chosen : (shown(".selected") ?? shown(".related"));
      if (!lit) continue;
      moveTabStop(panel, lit.matches("a") ? lit : lit.querySelector("a"));
      if (lit !== chosen) reveal(lit, panel.querySelector(".scroller"));
    }

    const mark = report.querySelector(`#text-${key}`);
    const words = document.createElement("b");
    words.textContent = mark.textContent;
    detail.replaceChildren(words, ` · ${mark.title}`);
  }

  function light(selector, state) {
    for (const element of report.querySelectorAll(selector)) element.classList.add(state);
  }
}

const isVisible = (element) => element.getClientRects().length > 0;
const stops = (panel) => [...panel.querySelectorAll("a")].filter(isVisible);

function moveTabStop(panel, stop) {
  for (const link of panel.querySelectorAll("a:not([tabindex='-1'])")) link.tabIndex = -1;
  if (stop) stop.tabIndex = 0;
}

/** Scroll one panel, never the page, and only if the element is out of sight. */
function reveal(element, scroller) {
  const box = element.getBoundingClientRect();
  const view = scroller.getBoundingClientRect();
  const covered = parseFloat(getComputedStyle(scroller).scrollPaddingTop);
  if (box.top < view.top + covered || box.bottom > view.bottom) {
    scroller.scrollTop += box.top - view.top - view.height / 2;
  }
}
