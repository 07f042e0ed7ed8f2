// How a fact came by its date, in plain words.

import { nameValue } from "../common/calendar.js";
import { plainly } from "../common/wording.js";
import { isWithin } from "../matter/corrections.js";

const ISO_DATE = /\b\d{4}-\d\d[\w:+-]*/g;
const YEAR = /\d{4}|\d+[/.-]\d+[/.-]\d+/;

const quoted = (quotes) => new Intl.ListFormat("en").format(new Set(quotes.map(({ text }) => `“${text.replace(/\s+/g, " ")}”`)));

/** Sentences about one citation of a fact. `source` is its document, as the chronology lists it. */
export function explain(fact, citation, source) {
  const isRedated = fact.corrected.includes("date");
  const confidence = fact.when?.confidence;
  return [
    isRedated && (fact.when ? "This date was set by hand." : "The date was removed by hand."),
    ...evidence(fact, citation, source),
    citation.value && citation.value !== fact.when?.value && `This source gives ${nameValue(citation.value)}.`,
    ...guesses(fact.when?.assumptions ?? []),
    !isRedated && confidence != null && `Confidence: ${Math.min(99, Math.floor(100 * confidence))}%.`,
  ].filter(Boolean);
}

function guesses(assumptions) {
  const clauses = assumptions.map((each) => plainly(each).replace(ISO_DATE, nameValue).replace(/\.$/, ""));
  const isRival = (clause) => clause.includes("may instead");
  const assumed = clauses.filter((clause) => !isRival(clause)).join("; ");
  return [assumed && `Assumed: ${assumed}.`, ...clauses.filter(isRival).map((clause) => `But ${clause}.`)];
}

function evidence(fact, citation, source) {
  const here = citation.evidence.filter((quote) => isWithin(quote, citation));
  const elsewhere = citation.evidence.filter((quote) => !isWithin(quote, citation));
  const hasYear = citation.evidence.some(({ text }) => YEAR.test(text));
  const written = source?.reference_time
    ? `The document is dated ${nameValue(source.reference_time.slice(0, 10))}.`
    : !fact.when && "The document has no date of its own to count from.";
  if (here.length) {
    const origin = elsewhere.length ? `That is counted from ${quoted(elsewhere)}, elsewhere in the document.` : !hasYear && written;
    return [`The passage says ${quoted(here)}.`, origin];
  }
  if (elsewhere.length) return [`The passage has no date of its own. It is placed by ${quoted(elsewhere)}, elsewhere in the document.`];
  if (fact.kind === "document" && citation.value) return ["It is the date that the document bears."];
  if (citation.value) return ["The passage names no date, so this one was inferred from when it was written.", written];
  return [fact.when?.value ? "This passage gives no date." : "The passage gives no exact date."];
}
