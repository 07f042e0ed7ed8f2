// Forms, and the modal dialogs that hold them.

import { button, h } from "./dom.js";

/** `submit` may throw, and its message is then shown beside the fields. `close` follows success. */
export function form(content, { action, submit, close }) {
  const fault = h("p.fault", { role: "alert" });
  const confirm = action && h("button.primary", {}, action);
  async function onsubmit(event) {
    event.preventDefault();
    if (!confirm || element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    try {
      await submit();
      close();
    } catch (error) {
      fault.textContent = error.message;
    } finally {
      element.ariaBusy = "false";
    }
  }
  function onkeydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.requestSubmit();
  }
  const buttons = h("div.buttons", {}, fault, button(action ? "Cancel" : "Close", close), confirm);
  const element = h("form", { onsubmit, onkeydown }, h("div.fields", {}, content), buttons);
  return element;
}

export function openDialog(title, content, { action, submit, wide } = {}) {
  const dialog = h(wide ? "dialog.wide" : "dialog", { "aria-label": title, onclose: () => dialog.remove() });
  dialog.append(h("h2", {}, title), form(content, { action, submit, close: () => dialog.close() }));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
