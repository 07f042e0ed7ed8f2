// A fact beside its source: what is disputed, the words, how it was dated, and who else says so.

import { isOnCalendar, nameValue } from "../common/calendar.js";
import { button, h } from "../common/dom.js";
import { plainly, shortened } from "../common/wording.js";
import { openAddFact } from "../dialogs/add-fact.js";
import { openSettings } from "../dialogs/settings.js";
import { chronology } from "../matter/compiling.js";
import { correct, correctionsOf, hide, markChecked, split, withdraw } from "../matter/corrections.js";
import { documentNamed, work } from "../matter/work.js";
import { excerpt } from "./excerpt.js";
import { explain } from "./explanation.js";
import { isDisputed, nameCitation, needsReview } from "./facts.js";
import { MOST_NAMES } from "./row.js";

const MOST_SOURCES = 3;

const section = (title, ...content) => h("section", {}, h("h3", {}, title), content);

export function actionsOn(fact, edit) {
  const isHidden = fact.corrected.includes("hidden");
  const own = correctionsOf(fact);
  return h("div.actions", {},
    button("Edit", edit),
    button(isHidden ? "Restore" : "Hide", () => hide([fact], !isHidden)),
    needsReview(fact) && button("Mark as checked", () => markChecked([fact])),
    own.length && button("Withdraw changes", () => withdraw(own), { class: "quiet" }),
  );
}

/** `show` is called with another of its citations. */
export function aboutFact(fact, citation, show) {
  const source = chronology.documents.find(({ id }) => id === citation.document);
  const isRelative = !fact.when && fact.label && !work.stored;
  return [
    fact.conflicts.map((conflict) => dispute(fact, conflict, show)),
    section("How the date was reached",
      h("p", {}, explain(fact, citation, source).join(" ")),
      isRelative && button("Supply a named date…", openSettings, { class: "link" }),
    ),
    sourceCard(citation.document, citation),
    fact.who.length > MOST_NAMES && section("Who", h("p", {}, fact.who.join(", "))),
    fact.citations.length > 1 && section(`${fact.citations.length} sources`,
      h("ul.citations", {}, fact.citations.map((each) => citationItem(each, each === citation, show))),
    ),
  ];
}

function dispute(fact, { kind, detail, citations }, show) {
  const sides = Map.groupBy(citations.map((index) => fact.citations[index]), (each) => sideOf(each, kind));
  const canChoose = kind !== "denial" && !work.stored && isDisputed(fact);
  const side = ([name, own]) => {
    const [{ value: date }] = own;
    return h("li", {},
      canChoose && isOnCalendar(date) ? button(`Use ${name}`, () => correct("Dated", [fact], () => ({ date }))) : h("b", {}, name),
      own.slice(0, MOST_SOURCES).map((each) => button(nameCitation(each), () => show(each), { class: "link", title: each.text })),
    );
  };
  return h(isDisputed(fact) ? "div.dispute" : "div.dispute.settled", {},
    h("p", {}, h("b", {}, "Conflict. "), plainly(detail)),
    h("ul", {}, [...sides].map(side)),
  );
}

function sideOf({ value, factuality }, kind) {
  if (kind === "denial") return factuality === "negated" ? "Denied" : "Stated";
  return value ? nameValue(value) : "No exact date";
}

function citationItem(citation, isShown, show) {
  const says = [citation.value ? nameValue(citation.value) : "no date", citation.factuality === "negated" && "denies it"];
  const name = nameCitation(citation);
  return h("li", {},
    h("button.citation", { type: "button", "aria-pressed": String(isShown), onclick: () => show(citation) },
      h("b", {}, name), h("span", {}, says.filter(Boolean).join(", ")), h("q", {}, shortened(citation.text, 160)),
    ),
    !work.stored && button("Split off", () => split(citation), { class: "link", "aria-label": `Split off ${name}`, title: "Make this a fact of its own" }),
  );
}

/** Without a citation, the document from its start. */
export function sourceCard(id, citation) {
  const text = documentNamed(id)?.read?.text;
  const marks = !citation ? [{ start: 0, end: 0, kind: "opening" }] : [
    { ...citation, kind: "cited" },
    ...(citation.event ? [{ ...citation.event, kind: "event" }] : []),
    ...citation.evidence.map((quote) => ({ ...quote, kind: "when" })),
  ];
  const words = text === undefined ? h("div.excerpt", {}, h("p", {}, h("mark.cited", {}, citation.text))) : excerpt(text, marks);
  const add = button("Add a fact…", () => openAddFact(id, words), {
    class: "link",
    title: "Select words below, then press this",
    onmousedown: (event) => event.preventDefault(), // or the click would clear the selection
  });
  return h("section.source", { "aria-label": "Source" },
    h("header", {},
      h("h3", {}, citation ? nameCitation(citation) : id, citation?.author && h("span", {}, ` · ${citation.author}`)),
      !work.stored && add,
    ),
    words,
  );
}
