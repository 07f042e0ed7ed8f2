// A fact that was missed. Like any other, it cites words of a document.

import { openDialog } from "../common/dialog.js";
import { field, h } from "../common/dom.js";
import { DATE_HINT, typedDate } from "../common/typed-dates.js";
import { add } from "../matter/corrections.js";
import { toOffset } from "../matter/offsets.js";
import { documentNamed, work } from "../matter/work.js";
import { selectedIn } from "../review/excerpt.js";

export function openAddFact(id, excerpt) {
  const { text } = documentNamed(id).read;
  const selected = selectedIn(excerpt);
  const quote = h("textarea", { rows: 3, required: true }, selected && text.slice(selected.start, selected.end));
  const date = h("input", { autocomplete: "off", autofocus: Boolean(selected) });
  const wording = h("textarea", { rows: 2 });

  async function submit() {
    const isSelection = selected && quote.value === text.slice(selected.start, selected.end).replace(/\r\n?/g, "\n");
    const { start, end } = isSelection ? selected : find(quote.value, text);
    const changes = { date: (await typedDate(date.value, work.settings.date_order)) || null, text: wording.value.trim() || null };
    add({ document: id, start: toOffset(text, start), end: toOffset(text, end) }, changes);
  }
  const content = [
    field(`Words in ${id}`, quote, "Select them in the source first, or type them here."),
    field("Date", date, DATE_HINT),
    field("Your own wording, if you prefer", wording),
  ];
  openDialog("Add a fact", content, { action: "Add", submit });
}

function find(words, text) {
  const pattern = words.trim().replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+");
  const [match, another] = pattern ? text.matchAll(new RegExp(pattern, "gi")) : [];
  if (!match) throw new Error("Those words are not in the document.");
  if (another) throw new Error("Those words are in the document more than once. Give a few more.");
  return { start: match.index, end: match.index + match[0].length };
}
