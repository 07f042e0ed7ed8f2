// One row of the table.

import { h } from "../common/dom.js";
import { shortened } from "../common/wording.js";
import { CHECKED, placeOf } from "../matter/corrections.js";
import { toIndex } from "../matter/offsets.js";
import { documentNamed } from "../matter/work.js";
import { isDisputed, isDoubtful, leadOf } from "./facts.js";

const LONGEST_TEXT = 600;
export const MOST_NAMES = 3;
const STANDINGS = { planned: "Planned", possible: "Alleged or possible", questioned: "Questioned", negated: "Denied" };
const KINDS = { deadline: "Deadline", document: "Document" };

const cell = (name, ...content) => h(`div.${name}`, { role: "gridcell" }, content);
const badge = (kind, text) => text && h(`span.badge.${kind}`, {}, text);

function badgesOf(fact) {
  const changes = fact.corrected.filter((change) => !["tags", "note", "hidden"].includes(change));
  return [
    fact.conflicts.length && badge(isDisputed(fact) ? "conflict" : "plain", isDisputed(fact) ? "Conflict" : "Conflict, reviewed"),
    isDoubtful(fact) && badge("doubt", "Check date"),
    badge(fact.kind === "deadline" ? "deadline" : "plain", KINDS[fact.kind]),
    fact.kind !== "deadline" && badge("plain", STANDINGS[fact.factuality]),
    changes.length && badge("corrected", changes.includes("added") ? "Added" : "Corrected"),
    fact.tags.map((tag) => badge("tag", tag === CHECKED ? "✓ checked" : tag)),
  ];
}

/** Where one sentence gives several rows, each shows which of its words it is about. */
function wordsOf(fact, isShared) {
  const text = shortened(fact.text, LONGEST_TEXT);
  const { document, start, end } = placeOf(leadOf(fact));
  const source = isShared && documentNamed(document)?.read?.text;
  const own = source ? source.slice(toIndex(source, start), toIndex(source, end)) : "";
  const parts = own ? text.split(own) : [];
  return parts.length === 2 && own !== text ? [parts[0], h("b", {}, own), parts[1]] : text;
}

export function rowOf(fact, { isShared }) {
  const { document, page } = leadOf(fact);
  const others = fact.citations.length - 1;
  return h("div.row", { role: "row", tabindex: -1 },
    cell("tick", h("input", { type: "checkbox", tabindex: -1, "aria-label": `Select: ${shortened(fact.text, 60)}` })),
    cell(fact.when?.value ? "date" : "date.loose", fact.label || "No date"),
    cell("what",
      h("span.words", { dir: "auto" }, wordsOf(fact, isShared)), " ", badgesOf(fact),
      fact.note && h("p.note", {}, fact.note),
    ),
    cell("who", fact.who.slice(0, MOST_NAMES).join(", "), fact.who.length > MOST_NAMES && ` and ${fact.who.length - MOST_NAMES} more`),
    cell("cited", h("div", { title: document }, document), page && `p. ${page} `, others && h("span.more", {}, `+${others} more`)),
  );
}

export const headingRow = (name) => h("div.period", { role: "row" }, h("div", { role: "rowheader", "aria-colspan": 5 }, name));
