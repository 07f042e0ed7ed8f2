// Corrections, tied to the words that a fact cites. The service applies them.

import { say } from "../common/notices.js";
import { counted } from "../common/wording.js";
import { foresee } from "./compiling.js";
import { change, work } from "./work.js";

/** The tag that takes a fact out of the queue for review. */
export const CHECKED = "checked";

export const isWithin = (inner, outer) => outer.start <= inner.start && inner.end <= outer.end;

/** The words that set a citation apart from others in its sentence. */
export function placeOf(citation) {
  const { start, end } = citation.event ?? citation.evidence.find((quote) => isWithin(quote, citation)) ?? citation;
  return { document: citation.document, start, end };
}

const placeOfFact = (fact) => placeOf(fact.citations[0]);
const some = (facts) => counted(facts.length, "fact");

function record(name, corrections) {
  change(name, { corrections: [...work.corrections, ...corrections] });
  say(`${name}.`);
}

/** `changesFor` gives each fact's fields of a correction. */
export function correct(verb, facts, changesFor) {
  const changes = new Map(facts.map((fact) => [fact.id, changesFor(fact)]));
  record(`${verb} ${some(facts)}`, facts.map((fact) => ({ ...placeOfFact(fact), ...changes.get(fact.id) })));
  foresee(changes);
}

export const hide = (facts, hidden) => correct(hidden ? "Hid" : "Restored", facts, () => ({ hidden }));

export const markChecked = (facts) => correct("Checked", facts, ({ tags }) => ({ tags: [...new Set([...tags, CHECKED])] }));

export function merge(facts) {
  const [first, ...others] = facts;
  const corrections = others.map((fact) => ({ ...placeOfFact(fact), merge_with: placeOfFact(first) }));
  // Of two corrections the later wins, and no fact's notes or tags should be lost to another's.
  const tags = [...new Set(facts.flatMap((fact) => fact.tags))];
  const note = [...new Set(facts.map((fact) => fact.note).filter(Boolean))].join("\n");
  Object.assign(corrections.at(-1), tags.length && { tags }, note && { note });
  record(`Merged ${some(facts)}`, corrections);
}

export const split = (citation) => record("Split off a source", [{ ...placeOf(citation), split: true }]);

export const add = (place, changes) => record("Added a fact", [{ ...place, add: true, ...changes }]);

export function withdraw(corrections) {
  const name = `Withdrew ${counted(corrections.length, "correction")}`;
  const gone = new Set(corrections.map((each) => JSON.stringify(each)));
  change(name, { corrections: work.corrections.filter((each) => !gone.has(JSON.stringify(each))) });
  say(`${name}.`);
}

export function correctionsOf(fact) {
  const marks = (correction) => (place) => place.document === correction.document && isWithin(place, correction);
  return work.corrections.filter((correction) => fact.citations.map(placeOf).some(marks(correction)));
}
