// Words for people who do not call the API.

const TERMS = [
  [/^(holidays|anchors): (.)/, (_, name, first) => first.toUpperCase()],
  [/[^.]*\bTIMELOOM_\w+[^.]*\.\s*/g, ""],
  [/`?\b(?:the |a )?reference[_ ]time\b`?/g, "the document’s date"],
  [/`?\bdate_order\b`?/g, "the order of day and month"],
  [/`anchors`|\banchors\b/g, "the named dates"],
  [/`/g, ""],
];

export const DATE_ORDERS = [
  ["", "As the document suggests"],
  ["DMY", "Day first: 3 May"],
  ["MDY", "Month first: March 5"],
];

/** A message of the service's, without the names of its settings. */
export function plainly(message) {
  const unnamed = message.replace(/ \((max|timeout)_\w+\)/g, "");
  const plain = TERMS.reduce((text, [term, words]) => text.replace(term, words), unnamed);
  return plain.trim() || message;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const shortened = (text, length) => (text.length > length ? `${text.slice(0, length).trimEnd()}…` : text);
