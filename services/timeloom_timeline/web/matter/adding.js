// New files and texts join the work. Those already there are not read again.

import { call, documentsIn, json, Refusal } from "../common/api.js";
import { openDialog } from "../common/dialog.js";
import { h } from "../common/dom.js";
import { freeName } from "../common/files.js";
import { say } from "../common/notices.js";
import { counted } from "../common/wording.js";
import { faultOf, readAccount } from "./accounts.js";
import { compile } from "./compiling.js";
import { runJob } from "./jobs.js";
import { chronologyIn, opened } from "./saved.js";
import { amend, BLANK, change, newDocument, work } from "./work.js";

const EXAMPLE = "static/examples/matter";

export async function addFiles(files) {
  if (!files.length) throw new Error("There are no files in that folder.");
  const tally = { added: 0, known: 0, faults: 0 };
  const others = [];
  for (const each of files) {
    const saved = await chronologyIn(each.file);
    const alone = files.length === 1;
    if (saved && alone && !(await mayReplace())) return;
    if (saved) change(`Opened ${each.name}`, opened(saved, each.name, { alone }));
    else others.push(each);
  }
  if (!others.length) return say(`Opened ${files[0].name}.`);
  let isStopped = true;
  await runJob(async (signal, progress) => {
    let record = (update) => {
      change(`Added ${counted(others.length, "file")}`, update);
      record = amend;
    };
    for (const [index, each] of others.entries()) {
      progress(index, others.length, each.name);
      for (const found of await read(each, signal)) {
        const document = placed(found);
        if (document?.read) await readAccount(document, signal);
        if (document) record(joined(document));
        tally[!document ? "known" : faultOf(document) ? "faults" : "added"] += 1;
      }
    }
    isStopped = false;
  });
  await compile();
  say(summary(tally, isStopped));
}

/** The browser holds one chronology, and Undo does not outlast a reload. Only corrections would be lost for good. */
export function mayReplace() {
  if (!work.corrections.length || work.stored) return true;
  const warning = `The one that is open has ${counted(work.corrections.length, "correction")}. To keep them, cancel and save it as a file first.`;
  return new Promise((answer) => {
    const dialog = openDialog("Replace this chronology?", h("p", {}, warning), { action: "Replace", submit: () => answer(true) });
    dialog.addEventListener("close", () => answer(false));
  });
}

export function addText(name, text, fields) {
  const id = freeName(name, work.documents.map((document) => document.id));
  change(`Added ${id}`, joined(newDocument(id, { read: { text }, ...fields })));
}

export async function openExample() {
  const { title, files } = await json(call(`${EXAMPLE}.json`));
  const fetched = files.map(async (name) => ({ name, file: await (await call(`${EXAMPLE}/${name}`)).blob() }));
  const all = await Promise.all(fetched);
  change("Opened the example", { ...BLANK, title });
  await addFiles(all);
}

async function read(each, signal) {
  try {
    return (await documentsIn(each, signal)).map((found) => newDocument(found.id.slice(-240), { read: found }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [newDocument(each.name, { fault: error.message })];
  }
}

/** Under the name that it is to have, or null if it is here already. A namesake displaces nothing. */
function placed(document) {
  const present = work.documents.filter((each) => each.read);
  const text = document.read?.text;
  if (present.some((each) => each.id.startsWith(document.id) && each.read.text === text)) return null;
  const awaited = work.documents.filter((each) => each.isAwaited);
  const namesakes = awaited.filter(({ id }) => `/${id}`.endsWith(`/${document.id}`) || document.id.endsWith(`/${id}`));
  const wanted = awaited.find(({ id }) => id === document.id) ?? (namesakes.length === 1 && namesakes[0]);
  if (wanted) return { ...document, id: wanted.id, isAwaited: !document.read };
  return { ...document, id: freeName(document.id, present.map(({ id }) => id)) };
}

function joined(document) {
  return withDocuments([...work.documents.filter(({ id }) => id !== document.id), document]);
}

/** A file without its sources gives way to a fresh reading once none is awaited. */
export function withDocuments(documents) {
  return { documents, stored: documents.some((each) => each.isAwaited) ? work.stored : null };
}

function summary({ added, known, faults }, isStopped) {
  return [
    isStopped && "Stopped.",
    `Added ${counted(added, "document")}.`,
    known && `${known} had been added before.`,
    faults && `${faults} could not be read.`,
  ].filter(Boolean).join(" ");
}
