// Opening the chronology file, as this page or the command line saved it.

import { toOffset } from "./offsets.js";
import { BLANK, newDocument, work } from "./work.js";

const FORMAT = 1;
const SETTINGS = ["anchors", "holidays", "date_order"];

/** Null for any other file. */
export async function chronologyIn(file) {
  const opening = await file.slice(0, 200).text().catch(() => "");
  if (!/^\s*\{/.test(opening)) return null;
  let found;
  try {
    found = JSON.parse(await file.text());
  } catch {
    if (/^\s*\{\s*"format"/.test(opening)) throw new Error(`${file.name} is a damaged chronology file: it may have been cut short.`);
    return null;
  }
  if (found.format > FORMAT && found.facts) throw new Error(`${file.name} was saved by a newer Timeloom. Upgrade to open it.`);
  if (found.format !== FORMAT || !Array.isArray(found.facts)) return null;
  const isWhole = (fact) => typeof fact?.text === "string" && fact.citations?.length;
  if (!Array.isArray(found.documents) || !found.facts.every(isWhole)) throw new Error(`${file.name} is a damaged chronology file.`);
  return found;
}

/** The work that a file holds. Opened `alone`, it replaces the present work; in a folder, it joins it. */
export function opened(saved, name, { alone }) {
  const sources = saved.documents.map((source) => source.read_with ?? {});
  const isShared = (option) => sources[0]?.[option] && sources.every((each) => JSON.stringify(each[option]) === JSON.stringify(sources[0][option]));
  const shared = SETTINGS.filter(isShared);
  const settings = Object.fromEntries(shared.map((option) => [option, sources[0][option]]));
  if (saved.detail === "all") settings.detail = "all";

  const base = alone ? BLANK : work;
  const isNew = ({ id }) => !base.documents.some((each) => each.id === id);
  const documents = [...base.documents, ...saved.documents.filter(isNew).map((source) => documentOf(source, shared))];
  return {
    title: base.title || name.replace(/(\.timeloom)?\.json$/i, ""),
    documents,
    corrections: [...base.corrections, ...(saved.corrections ?? [])],
    settings: { ...base.settings, ...settings },
    stored: documents.some((each) => each.isAwaited) ? { ...saved, facts: saved.facts.map(filledIn), hidden: saved.hidden?.map(filledIn) ?? [] } : null,
  };
}

function documentOf({ id, text, title, reference_time, read_with, offset_unit }, shared) {
  if (typeof text !== "string") return newDocument(id, { isAwaited: true });
  const given = Object.entries(read_with ?? { reference_time }).filter(([option]) => !shared.includes(option));
  const { date_order: order, offset_unit: _, ...rest } = Object.fromEntries(given);
  // Corrections need no such care, since they are found again by their words.
  const recounted = (span) => ({ ...span, start: toOffset(text, span.start), end: toOffset(text, span.end) });
  if (offset_unit === "utf16") for (const spans of ["segments", "events", "timexes"]) rest[spans] &&= rest[spans].map(recounted);
  return newDocument(id, { read: { ...rest, title, text }, order });
}

/** Other programs may leave out what is empty. */
function filledIn(fact) {
  const citations = fact.citations.map((citation) => ({ text: "", evidence: [], ...citation }));
  return { label: "", who: [], conflicts: [], tags: [], corrected: [], ...fact, citations };
}
