// Text that is typed or pasted becomes a document, with a date of its own.

import { openDialog } from "../common/dialog.js";
import { choice, field, h } from "../common/dom.js";
import { DATE_ORDERS } from "../common/wording.js";
import { addText } from "../matter/adding.js";

const DRAFT = "timeloom-draft";

/** What was typed and not added is still there the next time. */
export function openPaste(pasted) {
  const draft = [sessionStorage.getItem(DRAFT), pasted].filter(Boolean).join("\n\n");
  const text = h("textarea", { rows: 10, required: true, oninput: () => sessionStorage.setItem(DRAFT, text.value) }, draft);
  const name = h("input", { placeholder: "Pasted text", maxlength: 200 });
  const date = h("input", { type: "date", max: "9999-12-31" });
  const order = choice(DATE_ORDERS);

  function submit() {
    if (!text.value.trim()) throw new Error("There is no text yet.");
    addText(name.value.trim() || name.placeholder, text.value, { date: date.value || undefined, order: order.value || undefined });
    sessionStorage.removeItem(DRAFT);
  }
  const content = [
    field("Text", text),
    h("div.pair", {}, field("Name", name), field("Written on", date, "If the text does not say."), field("03/05 means", order)),
  ];
  openDialog("Paste text", content, { action: "Add", submit, wide: true });
}
