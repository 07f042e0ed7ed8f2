// The keys, and erasing the work.

import { openDialog } from "../common/dialog.js";
import { h } from "../common/dom.js";
import { erase } from "../common/store.js";
import { cancelJobs } from "../matter/jobs.js";

const KEYS = [
  ["↑ ↓ Home End", "Move through the rows"],
  ["Enter, Esc", "Go to the source, and come back"],
  ["E", "Edit the row"],
  ["C", "Mark as checked"],
  ["H", "Hide, or restore"],
  ["Space, Shift+↑ ↓, Ctrl+A", "Select rows, to change them together"],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"],
  ["Ctrl+F", "Search all the rows"],
  ["Ctrl+S", "Save as a file"],
  ["← → + −", "On the overview: move and zoom"],
];

export function openKeys() {
  openDialog("Keyboard", h("dl.keys", {}, KEYS.map(([keys, effect]) => [h("dt", {}, keys), h("dd", {}, effect)])));
}

export function openErase() {
  const warning = "This removes every document, correction and setting from this browser, and cannot be undone. Files that you have saved or downloaded stay.";
  const submit = () => {
    cancelJobs();
    return erase();
  };
  openDialog("Erase everything?", h("p", {}, warning), { action: "Erase", submit }).querySelector(".primary").classList.add("danger");
}
