// The form. The service draws the report, as its HTML export; this page only shows it.

import { enableSelection } from "./selection.js";

const $ = (id) => document.getElementById(id);

let shown = null; // the request behind the report on the page
let pending = null; // cancels the request in flight
let loaded = null; // the example or file last put in the form: its text, name and date
let rho; // undefined, the pattern set's own, until the slider is moved

async function call(path, options = {}) {
  const key = $("key").value.trim();
  const headers = { ...options.headers, ...(key && { Authorization: `Bearer ${key}` }) };
  const reply = await fetch(path, { ...options, headers }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("The timeline service cannot be reached. Is it still running?");
  });
  if (reply.ok) return reply;
  if (reply.status === 401) {
    $("key-field").hidden = false;
    throw new Error("This service needs its API key. Enter it in the form.");
  }
  const problem = await reply.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The service answered with status ${reply.status}.`);
}

function post(format, request, signal) {
  const path = format === "json" ? "timeline" : `timeline/export?format=${format}`;
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(request), signal });
}

/** Wrap a handler so that whatever goes wrong is said on the page. */
const reporting = (handler) => async (event) => {
  $("error").textContent = "";
  try {
    await handler(event);
  } catch (error) {
    if (error.name === "AbortError") return;
    $("error").textContent = error.message;
    $("error").scrollIntoView({ block: "nearest" });
  }
};

function requestInForm() {
  const text = $("text").value;
  if (!text.trim()) throw new Error("There is no text yet. Paste some, open a file or try an example.");
  // A text area turns CRLF into LF, but offsets in downloads should fit the file as it is.
  const file = loaded?.text.replace(/\r\n?/g, "\n") === text ? loaded : { text };
  return {
    text: file.text,
    id: file.name,
    reference_time: $("reference").value || undefined,
    model: $("model").value,
    rho,
  };
}

async function build({ scroll }) {
  const request = requestInForm();
  pending?.abort();
  const mine = (pending = new AbortController());
  setBusy(true);
  try {
    const html = await (await post("html", request, mine.signal)).text();
    show(html);
    shown = request;
  } catch (error) {
    if (pending === mine) $("result").hidden = true;
    throw error;
  } finally {
    if (pending === mine) setBusy(false);
  }
  if (scroll) {
    $("result").focus({ preventScroll: true });
    $("result").scrollIntoView();
  }
}

function setBusy(busy) {
  document.querySelector("main").ariaBusy = String(busy);
  $("build").textContent = busy ? "Building…" : "Build the timeline";
}

function show(html) {
  const filters = [...document.querySelectorAll(".summary :checked")].map((box) => box.className);
  // The export's head is left out: this page has the same styles already.
  const body = html.slice(html.indexOf("<body>"));
  const report = new DOMParser().parseFromString(body, "text/html").querySelector(".report");
  $("report").replaceChildren(report);
  for (const filter of filters) report.querySelector(`.${filter}`).checked = true;
  $("result").hidden = false;
  enableSelection(report, $("detail"));
}

function load(source) {
  if (source.date || $("reference").value === loaded?.date) $("reference").value = source.date ?? "";
  loaded = source;
  $("text").value = source.text;
  return build({ scroll: true });
}

async function openFile(file) {
  const bytes = await file.arrayBuffer();
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = null;
  }
  if (text === null || text.slice(0, 4).includes("\0")) {
    throw new Error(`${file.name} is not UTF-8 text. Save it as plain text in UTF-8, or paste its text.`);
  }
  const source = /^\s*<(\?xml|TimeML)/.test(text) ? fromTimeML(text, file.name) : { text };
  return load({ ...source, name: file.name });
}

function fromTimeML(xml, name) {
  const root = new DOMParser().parseFromString(xml.trimStart(), "application/xml");
  if (root.querySelector("parsererror") || !root.querySelector("TimeML")) {
    throw new Error(`${name} is not well-formed TimeML.`);
  }
  const created = root.querySelector("TIMEX3[functionInDocument=CREATION_TIME], DCT TIMEX3");
  const date = created?.getAttribute("value")?.match(/^\d{4}-\d\d-\d\d/)?.[0];
  return { text: (root.querySelector("TEXT") ?? root.documentElement).textContent, date };
}

async function download(button) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await post(button.value, shown)).blob());
  link.download = `${shown.id?.replace(/\.\w+$/, "") ?? "timeline"}${button.dataset.suffix}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

async function offerExamples() {
  for (const { title, file, date } of await (await call("static/examples/index.json")).json()) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: title });
    const text = async () => (await call(`static/examples/${file}`)).text();
    button.addEventListener("click", reporting(async () => load({ text: await text(), name: title, date })));
    $("examples").append(button);
  }
}

async function offerModels() {
  const { models } = await (await call("info")).json();
  const names = new Set(["hybrid", "c-tlm", "s-tlm", "tl2rtl", ...models.map((model) => model.name)]);
  $("model").replaceChildren(...[...names].map((name) => new Option(name)));
}

const rebuild = reporting(() => shown && build({ scroll: false }));
const submit = reporting((event) => {
  event.preventDefault();
  return build({ scroll: true });
});

$("request").addEventListener("submit", submit);
$("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
});
$("text").addEventListener("input", () => {
  // An example's date must not stay behind to misdate the text that replaces it.
  if (!loaded || $("text").value.includes(loaded.text.trim().split(/[\r\n]/, 1)[0])) return;
  if ($("reference").value === loaded.date) $("reference").value = "";
  loaded = null;
});
$("rho").addEventListener("input", () => {
  rho = $("rho").valueAsNumber;
  $("rho-value").value = rho.toFixed(2);
});
for (const option of ["reference", "model", "rho"]) $(option).addEventListener("change", rebuild);
$("key").addEventListener("change", reporting(offerModels));
$("file").addEventListener("change", reporting(({ target }) => {
  const [file] = target.files;
  target.value = "";
  return file && openFile(file);
}));
$("text").addEventListener("drop", reporting((event) => {
  const [file] = event.dataTransfer.files;
  if (file) event.preventDefault();
  return file && openFile(file);
}));
for (const button of $("downloads").querySelectorAll("button")) {
  button.addEventListener("click", reporting(() => download(button)));
}
reporting(() => Promise.all([offerExamples(), offerModels()]))();
