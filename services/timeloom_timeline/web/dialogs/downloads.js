// Leaving with a document, or with the whole work as a file.

import { post } from "../common/api.js";
import { openDialog } from "../common/dialog.js";
import { h, saveAs } from "../common/dom.js";
import { say } from "../common/notices.js";
import { counted } from "../common/wording.js";
import { chronologyRequest, unread } from "../matter/accounts.js";
import { chronology } from "../matter/compiling.js";
import { work } from "../matter/work.js";
import { nameFilter } from "../review/filters.js";
import { showList, view } from "../review/view.js";

const FORMATS = [
  ["docx", ".docx", "Word", "A table fit to file"],
  ["xlsx", ".xlsx", "Excel", "Real dates, to sort and filter"],
  ["html", ".html", "Web page", "One file, with the cited documents’ text"],
  ["csv", ".csv", "CSV", "For other programs"],
  ["ics", ".ics", "Calendar", "The deadlines only"],
  ["timelinejs", ".timelinejs.json", "TimelineJS", "For Knight Lab’s viewer"],
];

const fileName = (suffix) => `${work.title.trim() || "chronology"}${suffix}`;

async function exported(format, options) {
  if (work.stored) return (await post(`chronology/export?format=${format}`, { chronology: work.stored, filters: options.filters })).blob();
  return (await post(`chronology/export?format=${format}`, chronologyRequest(options))).blob();
}

export function openDownloads() {
  if (view.list !== "facts") showList("facts");
  const filters = Object.entries(view.filters);
  const [shown, all] = [view.rows.length, chronology.facts.length];
  const formats = h("fieldset.formats", { "aria-label": "Format" }, FORMATS.map(([format, , name, use], index) =>
    h("label", {}, h("input", { type: "radio", name: "format", value: format, checked: !index }), h("b", {}, name), h("small", {}, use)),
  ));

  async function submit() {
    const [format, suffix] = FORMATS.find(([each]) => each === formats.querySelector(":checked").value);
    const name = fileName(filters.length ? ` (filtered)${suffix}` : suffix);
    saveAs(await exported(format, { filters: view.filters, include_text: format === "html" }), name);
    say(`Downloaded ${name}.`);
  }
  const content = [
    filters.length
      ? h("p.warning", {}, `Filters are on, so the file will hold ${shown.toLocaleString("en")} of ${counted(all, "fact")}, and will say so. ${filters.map(nameFilter).join("; ")}.`)
      : h("p", {}, `The file will hold ${counted(all, "fact")}, with your corrections and notes.`),
    view.lists.review.length && h("p", {}, `Still to review: ${counted(view.lists.review.length, "fact")}.`),
    formats,
  ];
  openDialog("Download", content, { action: "Download", submit });
}

/** Unfiltered, and with the sources, so that nothing is lost. */
export async function save() {
  if (unread().length) throw new Error("Some documents have not been read yet, and the file would lack them. Save once they are read.");
  const name = fileName(".timeloom.json");
  const blob = work.stored ? new Blob([JSON.stringify(work.stored)]) : await (await post("chronology", chronologyRequest({ include_text: true }))).blob();
  saveAs(blob, name);
  say(`Saved ${name}${work.stored ? "" : ", with the documents’ text and your corrections"}.`);
}
