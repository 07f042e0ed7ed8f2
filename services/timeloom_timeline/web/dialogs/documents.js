// The documents, each with its own date, its order of day and month, and its warnings.

import { nameValue } from "../common/calendar.js";
import { openDialog } from "../common/dialog.js";
import { button, choice, field, h, refill } from "../common/dom.js";
import { clearComplaint, reporting } from "../common/notices.js";
import { typedDate } from "../common/typed-dates.js";
import { counted, DATE_ORDERS, plainly } from "../common/wording.js";
import { accountOf, faultOf } from "../matter/accounts.js";
import { withDocuments } from "../matter/adding.js";
import { chronology } from "../matter/compiling.js";
import { change, changeDocument, newDocument, work } from "../matter/work.js";
import { openDocument } from "../review/view.js";

const sourceOf = (document) => accountOf(document)?.source ?? work.stored?.documents.find(({ id }) => id === document.id);
export const warningsOf = (document) => sourceOf(document)?.warnings ?? [];

/** Brings the list up to date, if it is open. */
export let refreshDocuments = () => {};

export function openDocuments() {
  const list = h("ul.items.documents", { tabindex: -1 });
  const hint = h("p", {}, "Words such as “yesterday” are counted from a document’s date. Change it, and that document alone is read again.");
  const readAgain = () => change("Read the documents again", { documents: work.documents.map(({ key, id, ...rest }) => newDocument(id, rest)) });
  const again = !work.stored && button("Read them all again", readAgain, { class: "link" });
  const dialog = openDialog("Documents", [hint, list, again], { wide: true });

  refreshDocuments = () => {
    // A date that is half typed must not be replaced under the person's hands.
    if ([...list.querySelectorAll("input")].some((input) => input.value !== input.defaultValue)) return;
    const counts = new Map();
    for (const id of chronology.facts.flatMap((fact) => [...new Set(fact.citations.map((each) => each.document))])) {
      counts.set(id, (counts.get(id) ?? 0) + 1);
    }
    const urgency = (each) => (faultOf(each) || each.isAwaited ? 0 : 1);
    refill(list, work.documents.toSorted((a, b) => urgency(a) - urgency(b)).map((each) => item(each, counts.get(each.id) ?? 0, dialog)));
  };
  refreshDocuments();
  dialog.addEventListener("close", () => (refreshDocuments = () => {}));
}

function item(document, count, dialog) {
  const { id, read, isAwaited } = document;
  const source = sourceOf(document);
  const fault = faultOf(document);
  const show = () => {
    dialog.close();
    openDocument(id);
  };
  const remove = () => change(`Removed ${id}`, withDocuments(work.documents.filter(({ key }) => key !== document.key)));
  const state = fault ? "Left out" : isAwaited ? "Missing: add this file" : source ? counted(count, "fact") : "Waiting to be read";
  return h("li", {},
    h("div", {},
      read ? button(id, show, { class: "link name" }) : h("b", {}, id),
      h("small", {}, [state, source?.title].filter(Boolean).join(" · ")),
    ),
    read && [field("Date", dateInput(document, source)), field("03/05 means", orderChoice(document))],
    button("Remove", remove, { class: "quiet", "aria-label": `Remove ${id}` }),
    [fault, ...warningsOf(document)].filter(Boolean).map((warning) => h("p.warning", {}, plainly(warning))),
  );
}

function dateInput(document, source) {
  const date = document.date ?? source?.reference_time ?? document.read.reference_time;
  const onchange = reporting(async ({ target }) => {
    const typed = await typedDate(target.value, document.order ?? work.settings.date_order);
    if (typed && !/^\d{4}-\d\d-\d\d(T\d|$)/.test(typed)) throw new Error("A document’s date must be a day, such as 3 May 2021.");
    target.defaultValue = target.value;
    clearComplaint();
    changeDocument(`Changed the date of ${document.id}`, document, { date: typed || undefined });
  });
  const value = date && nameValue(date.slice(0, 10));
  return h("input", { value, onchange, size: 11, placeholder: "Unknown", autocomplete: "off", "aria-label": `Date of ${document.id}` });
}

function orderChoice(document) {
  const [[, unset], ...orders] = DATE_ORDERS;
  const onchange = ({ target }) => changeDocument(`Changed how ${document.id} is read`, document, { order: target.value || undefined });
  const options = [["", work.settings.date_order ? "As in Settings" : unset], ...orders];
  return choice(options, document.order, { onchange, "aria-label": `03/05 means, in ${document.id}` });
}
