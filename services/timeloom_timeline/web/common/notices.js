// What has just happened, or gone wrong.

import { $, button, fill, h } from "./dom.js";

const SHOWN_FOR = 6000;
let timer;

export function say(message) {
  $("status").textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => fill($("status")), SHOWN_FOR);
}

export function complain(error) {
  if (error.name === "AbortError") return;
  const inDialog = [...document.querySelectorAll("dialog[open] .fault")].at(-1);
  if (inDialog) inDialog.textContent = error.message;
  else fill($("error"), h("p", {}, error.message), button("Dismiss", clearComplaint));
}

export function clearComplaint() {
  for (const element of document.querySelectorAll("#error, .fault")) fill(element);
}

/** Wrap a handler so that whatever goes wrong is said on the page. */
export const reporting = (handler) => async (...given) => {
  try {
    return await handler(...given);
  } catch (error) {
    complain(error);
  }
};
