// How a fact came by its date, in plain words.

import { nameValue } from "../common/calendar.js";
import { plainly } from "../common/wording.js";
import { isWithin } from "../matter/corrections.js";

const quoted = (quotes) => new Intl.ListFormat("en").format(new Set(quotes.map(({ text }) => `“${text.replace(/\s+/g, " ")}”`)));

/** Sentences about one citation of a fact. `source` is its document, as the chronology lists it. */
export function explain(fact, citation, source) {
  const isRedated = fact.corrected.includes("date");
  const confidence = fact.when?.confidence;
  return [
    isRedated && (fact.when ? "This date was set by hand." : "The date was removed by hand."),
    ...evidence(fact, citation, source),
    citation.value && citation.value !== fact.when?.value && `This source gives ${nameValue(citation.value)}.`,
    ...(fact.when?.assumptions ?? []).map((assumption) => `Assumed: ${plainly(assumption).replace(/\.?$/, ".")}`),
    !isRedated && confidence != null && `Confidence: ${Math.min(99, Math.floor(100 * confidence))}%.`,
  ].filter(Boolean);
}

function evidence(fact, citation, source) {
  const here = citation.evidence.filter((quote) => isWithin(quote, citation));
  const elsewhere = citation.evidence.filter((quote) => !isWithin(quote, citation));
  const hasYear = citation.evidence.some(({ text }) => /\d{4}/.test(text));
  const written = source?.reference_time
    ? `The document is dated ${nameValue(source.reference_time)}.`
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
