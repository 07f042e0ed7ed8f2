// The word-by-word page. The service draws the report, as its HTML export; this page only shows it.

import { documentsIn, info, post } from "../common/api.js";
import { openDialog } from "../common/dialog.js";
import { $, choice, field, fill, h, saveAs } from "../common/dom.js";
import { chooseFiles, takeFiles } from "../common/files.js";
import { clearComplaint, complain, reporting, say } from "../common/notices.js";
import { counted, DATE_ORDERS } from "../common/wording.js";
import { findNext, hiddenKinds, showReport, showView } from "./report.js";
import { addText, changeCurrent, choose, current, keepTexts, OWN, removeCurrent, requestFor, restoreTexts, texts } from "./texts.js";

const MODELS = ["hybrid", "c-tlm", "s-tlm", "tl2rtl"];
const FORMATS = {
  csv: ["CSV", ".csv"], svg: ["SVG", ".svg"], html: ["HTML", ".html"], timeml: ["TimeML", ".tml"],
  timelinejs: ["TimelineJS", ".timelinejs.json"], json: ["JSON, never filtered", ".json"],
};

const options = { model: "hybrid", rho: undefined }; // until it is moved, ρ is the pattern set's own
let shown = null; // the request behind the report on the page
let pending = null;

const remember = () => keepTexts(options).catch(complain);

function exportPath(format, hide = []) {
  const during = $("during").value;
  const query = [["format", format], ...hide.map((kind) => ["hide", kind]), ...(during ? [["during", during]] : [])];
  return `timeline/export?${new URLSearchParams(query)}`;
}

async function build({ scroll = false, keepZoom = false } = {}) {
  pending?.abort();
  clearComplaint();
  if (!current.text.trim()) throw new Error("There is no text yet. Paste some, open a file or choose an example.");
  if (!keepZoom) $("during").value = "";
  const request = { ...requestFor(current), ...options };
  const mine = (pending = new AbortController());
  setBusy(true);
  try {
    const html = await (await post(exportPath("html"), request, mine.signal)).text();
    showReport(html, { model: options.model, isWhole: !$("during").value });
    shown = request;
  } catch (error) {
    if (pending === mine) $("result").hidden = true;
    throw error;
  } finally {
    if (pending === mine) setBusy(false);
  }
  if (!scroll) return;
  $("result").focus({ preventScroll: true });
  $("result").scrollIntoView();
}

function setBusy(busy) {
  document.querySelector("main").setAttribute("aria-busy", busy);
  $("build").textContent = busy ? "Building…" : "Build the timeline";
}

function drawTexts() {
  const groups = new Set([OWN, ...texts.map(({ group }) => group)]);
  const optionsIn = (group) => texts.map((text, index) => text.group === group && new Option(text.name, index));
  fill($("texts"), [...groups].map((label) => h("optgroup", { label }, optionsIn(label))));
  $("texts").value = texts.indexOf(current);
  $("remove").disabled = current.group !== OWN;
  $("date").value = current.date ?? "";
  $("order").value = current.order ?? "";
}

const show = reporting((text) => {
  choose(text);
  drawTexts();
  remember();
  pending?.abort();
  $("text").value = text.text;
  $("result").hidden = true;
  return text.text.trim() && build();
});

function edit(update) {
  const before = current;
  changeCurrent(update);
  if (current !== before) drawTexts();
  remember();
}

/** A text that replaces another is a new one, and must not take its date or its place. */
function onBeforeInput({ inputType }) {
  const { value, selectionStart, selectionEnd } = $("text");
  const isWhole = value.trim() && !(value.slice(0, selectionStart) + value.slice(selectionEnd)).trim();
  if (!isWhole || inputType.startsWith("history")) return;
  choose(addText("Text"));
  drawTexts();
}

const openFiles = reporting(async (files) => {
  const [added, faults] = [[], []];
  for (const each of files) {
    const documents = await documentsIn(each).catch((error) => {
      faults.push(`${each.name}: ${error.message}`);
      return [];
    });
    added.push(...documents.map((read) => addText(read.id, { text: read.text, date: read.reference_time?.slice(0, 10), read })));
  }
  if (added.length > 1) say(`Opened ${counted(added.length, "text")}: choose among them above. The chronology puts many in one table.`);
  if (added.length) await show(added[0]);
  if (faults.length) throw new Error(faults.join(" "));
});

function openDownload() {
  const format = choice(Object.entries(FORMATS).map(([value, [name]]) => [value, name]), "csv");
  const isFiltered = hiddenKinds().length || $("during").value;
  async function submit() {
    const reply = await post(format.value === "json" ? "timeline" : exportPath(format.value, hiddenKinds()), shown);
    saveAs(await reply.blob(), shown.id.replace(/\.\w+$/, "") + FORMATS[format.value][1]);
  }
  const notice = isFiltered && h("p.warning", {}, "Filters are on, so the file will hold only the events that are shown.");
  openDialog("Download", [notice, field("Format", format)], { action: "Download", submit });
}

function confirmRemoval() {
  const submit = () => {
    removeCurrent();
    show(current);
  };
  openDialog("Remove this text?", h("p", {}, `“${current.name}” will be erased from this browser.`), { action: "Remove", submit });
}

function drawOptions(trained = []) {
  fill($("model"), [...new Set([...MODELS, options.model, ...trained])].map((name) => new Option(name)));
  $("model").value = options.model;
  if (options.rho === undefined) return;
  $("rho").value = options.rho;
  $("rho-value").textContent = options.rho.toFixed(2);
}

const on = (id, type, listener) => $(id).addEventListener(type, reporting(listener));

fill($("order"), DATE_ORDERS.map(([value, name]) => new Option(name, value)));
Object.assign(options, await restoreTexts());
drawOptions();
takeFiles(openFiles);
on("request", "submit", (event) => {
  event.preventDefault();
  return build({ scroll: true });
});
on("text", "keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && $("request").requestSubmit());
on("text", "beforeinput", onBeforeInput);
on("text", "input", () => edit({ text: $("text").value }));
on("texts", "change", () => show(texts[$("texts").value]));
on("new", "click", () => show(addText("Text")).then(() => $("text").focus()));
on("open", "click", () => chooseFiles(openFiles));
on("remove", "click", confirmRemoval);
on("date", "change", () => edit({ date: $("date").value }));
on("order", "change", () => edit({ order: $("order").value }));
on("model", "change", () => (options.model = $("model").value));
on("rho", "input", () => {
  options.rho = $("rho").valueAsNumber;
  $("rho-value").textContent = options.rho.toFixed(2);
});
for (const id of ["date", "order", "model", "rho"]) on(id, "change", () => remember() && !$("result").hidden && build());
on("views", "click", ({ target }) => target.value && showView(target.value));
on("find", "keydown", ({ key }) => key === "Enter" && $("find").value.trim() && findNext($("find").value.trim()));
on("during", "change", () => build({ keepZoom: true }).then(() => $("result").scrollIntoView()));
on("download", "click", openDownload);
new ResizeObserver(() => document.body.style.setProperty("--bar", `${$("bar").offsetHeight}px`)).observe($("bar"));
show(current);
$("request").hidden = false;
reporting(async () => drawOptions((await info()).models.map(({ name }) => name)))();
