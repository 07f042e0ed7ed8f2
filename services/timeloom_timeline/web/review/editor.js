// The fields that correct one fact, or many at once.

import { isSimple, nameValue } from "../common/calendar.js";
import { field, h } from "../common/dom.js";
import { DATE_HINT, typedDate } from "../common/typed-dates.js";
import { correct } from "../matter/corrections.js";
import { work } from "../matter/work.js";

const NO_DATE = "none";
const LONGEST_TAG = 256;

const tagsIn = (input) => [...new Set(input.value.split(",").map((tag) => tag.trim().slice(0, LONGEST_TAG)).filter(Boolean))];
const dateIn = (input) => typedDate(input.value, work.settings.date_order);
const tagInput = (value) => h("input", { value, list: "known-tags", autocomplete: "off" });

const dateOf = ({ when, label }) => (!when ? "" : isSimple(when.value ?? "") ? nameValue(when.value) : label);

/** Only what was changed becomes a correction. */
export function editorOfOne(fact) {
  const date = h("input", { value: dateOf(fact), autocomplete: "off" });
  const text = h("textarea", { rows: 3, required: true }, fact.text);
  const note = h("textarea", { rows: 2 }, fact.note);
  const tags = tagInput(fact.tags.join(", "));
  const isChanged = (control) => control.value !== control.defaultValue;

  async function submit() {
    const changes = {
      ...(isChanged(date) && { date: (await dateIn(date)) || NO_DATE }),
      ...(isChanged(text) && { text: text.value.trim() }),
      ...(isChanged(note) && { note: note.value.trim() }),
      ...(isChanged(tags) && { tags: tagsIn(tags) }),
    };
    if (Object.keys(changes).length) correct("Corrected", [fact], () => changes);
  }
  const content = [
    field("Date", date, `${DATE_HINT} Empty means no date.`),
    field("Wording", text),
    h("div.pair", {}, field("Note", note), field("Tags", tags, "With commas between.")),
  ];
  return { content, submit, action: "Save" };
}

export function editorOfMany(facts) {
  const date = h("input", { autocomplete: "off" });
  const undate = h("input", { type: "checkbox", onchange: () => (date.disabled = undate.checked) });
  const [added, removed] = [tagInput(""), tagInput("")];
  const note = h("textarea", { rows: 2 });

  async function submit() {
    const value = undate.checked ? NO_DATE : await dateIn(date);
    const [plus, minus, remark] = [tagsIn(added), tagsIn(removed), note.value.trim()];
    const isRetagged = plus.length + minus.length > 0;
    if (!value && !isRetagged && !remark) return;
    correct("Corrected", facts, (fact) => ({
      ...(value && { date: value }),
      ...(isRetagged && { tags: [...new Set([...fact.tags, ...plus])].filter((tag) => !minus.includes(tag)) }),
      ...(remark && { note: [fact.note, remark].filter(Boolean).join("\n") }),
    }));
  }
  const content = [
    h("p", {}, "What you leave empty stays as it is."),
    field("Date", date, DATE_HINT),
    h("label.check", {}, undate, "Remove their dates"),
    h("div.pair", {}, field("Add tags", added), field("Remove tags", removed)),
    field("Add a note", note),
  ];
  return { content, submit, action: "Save" };
}
