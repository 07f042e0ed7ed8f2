// What the page needs to know of a fact, beyond its fields.

import { momentOf } from "../common/calendar.js";
import { CHECKED } from "../matter/corrections.js";

/** A date that is right less often than this is offered for review. */
const SURE = 0.7;

export function remembered(compute) {
  const known = new WeakMap();
  return (fact) => known.get(fact) ?? known.set(fact, compute(fact)).get(fact);
}

/** The moments that its date names, the one that orders it first. Empty if it has none. */
export const edgesOf = remembered(({ when }) => {
  if (!when) return [];
  const bounds = [when.begin, when.end];
  const lows = bounds.map((each) => momentOf(each.begins_at));
  return [...lows, ...bounds.map((each) => momentOf(each.ends_before) - 1000)].filter(Number.isFinite);
});

export const timeOf = (fact) => edgesOf(fact)[0];

const isChecked = (fact) => fact.tags.includes(CHECKED);
const isRedated = (fact) => fact.corrected.includes("date");

export const isDisputed = (fact) => !isChecked(fact) && fact.conflicts.some(({ kind }) => kind === "denial" || !isRedated(fact));
export const isDoubtful = (fact) => !isChecked(fact) && (fact.when?.confidence ?? 1) < SURE;
export const needsReview = (fact) => isDisputed(fact) || isDoubtful(fact);

/** The one whose words the row shows. */
export const leadOf = (fact) => fact.citations.find((citation) => citation.text === fact.text) ?? fact.citations[0];

export const nameCitation = ({ document, page }) => (page ? `${document}, p. ${page}` : document);
