// How all the documents are read.

import { post } from "../common/api.js";
import { nameValue } from "../common/calendar.js";
import { openDialog } from "../common/dialog.js";
import { button, choice, field, h } from "../common/dom.js";
import { typedDate } from "../common/typed-dates.js";
import { DATE_ORDERS } from "../common/wording.js";
import { change, work } from "../matter/work.js";

const DETAILS = [["", "The facts that a person would list"], ["all", "Every event"]];

export function openSettings() {
  const { settings } = work;
  const named = h("div.fields");
  const addRow = ([name, value] = []) => named.appendChild(h("div.pair", {},
    field("Name", h("input", { value: name, placeholder: "Effective Date", maxlength: 256 })),
    field("Its date", h("input", { value: value && nameValue(value), placeholder: "1 March 2024" })),
  ));
  [...Object.entries(settings.anchors ?? {}), []].forEach((pair) => addRow(pair));
  const order = choice(DATE_ORDERS, settings.date_order);
  const holidays = h("input", { value: settings.holidays, placeholder: "None", maxlength: 64 });
  const detail = choice(DETAILS, settings.detail);

  async function submit() {
    const anchors = await namedDates(named, order.value);
    const reading = given({ anchors, holidays: holidays.value.trim(), date_order: order.value });
    // Better refused once, here, than for every document.
    await post("chronology", reading);
    const next = given({ ...reading, detail: detail.value });
    if (JSON.stringify(next) !== JSON.stringify(settings)) change("Changed the settings", { settings: next });
  }
  const content = [
    h("fieldset", {},
      h("legend", {}, "Named dates"),
      h("small", {}, "With the Effective Date known, “30 days after the Effective Date” gets its day."),
      named,
      button("Add another", () => addRow().querySelector("input").focus(), { class: "link" }),
    ),
    h("div.pair", {}, field("03/05/2021 means", order), field("Public holidays", holidays, "For business days: US, GB-ENG…")),
    field("List", detail),
  ];
  openDialog("Settings", content, { action: "Apply", submit });
}

const given = (options) => Object.fromEntries(Object.entries(options).filter(([, value]) => value));

async function namedDates(rows, order) {
  const pairs = [];
  for (const row of rows.children) {
    const [name, date] = [...row.querySelectorAll("input")].map((input) => input.value.trim());
    if (name && date) pairs.push([name, await typedDate(date, order)]);
    else if (name || date) throw new Error(`“${name || date}” needs ${name ? "a date" : "a name"}. Empty both fields to remove it.`);
  }
  return pairs.length ? Object.fromEntries(pairs) : null;
}
