// Choosing filters.

import { isSimple, nameValue } from "../common/calendar.js";
import { openDialog } from "../common/dialog.js";
import { choice, field, h } from "../common/dom.js";
import { typedDate } from "../common/typed-dates.js";
import { chronology } from "../matter/compiling.js";
import { work } from "../matter/work.js";
import { setFilters, view } from "../review/view.js";

const CONFIDENCES = [["", "Any"], ...[50, 70, 90].map((percent) => [percent / 100, `At least ${percent}% sure`])];

export function openFilters() {
  const { filters } = view;
  const among = (name, any, valuesOf) => {
    const values = new Set([...chronology.facts.flatMap(valuesOf), filters[name]].filter(Boolean));
    return choice([["", any], ...[...values].sort(Intl.Collator().compare).map((value) => [value, value])], filters[name]);
  };
  const person = among("person", "Anyone", (fact) => fact.who);
  const source = among("document", "Any", (fact) => fact.citations.map(({ document }) => document));
  const tag = among("tag", "Any", (fact) => fact.tags);
  const confidence = choice(CONFIDENCES, filters.min_confidence);
  const [since, until] = [filters.since, filters.until].map((value) => h("input", { value: value && nameValue(value), autocomplete: "off" }));

  async function submit() {
    const period = { since: await dateIn(since), until: await dateIn(until) };
    if (period.until && period.since.slice(0, period.until.length) > period.until) throw new Error("“From” is later than “To”.");
    setFilters({ ...period, person: person.value, document: source.value, tag: tag.value, min_confidence: Number(confidence.value) });
  }
  const content = [
    h("div.pair", {}, field("From", since, "A year, month or day."), field("To", until, "It is included.")),
    field("Person or organisation", person),
    field("Document", source),
    h("div.pair", {}, field("Tag", tag), field("Confidence in the date", confidence)),
  ];
  openDialog("Filter", content, { action: "Apply", submit });
}

async function dateIn(input) {
  const [value] = (await typedDate(input.value, work.settings.date_order)).split("T");
  if (value && !isSimple(value)) throw new Error(`“${input.value}” is not a year, a month or a day.`);
  return value;
}
