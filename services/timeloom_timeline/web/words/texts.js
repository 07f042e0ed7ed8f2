// The texts to choose from. Each has its own date, and choosing one never overwrites another.
//
// A text is `{name, group, text, date, order, read}`, where `read` is what `/read` gave for a file.

import { call, json } from "../common/api.js";
import { freeName } from "../common/files.js";
import { keep, load } from "../common/store.js";
import { accountOf, requestOf } from "../matter/accounts.js";
import { restoreWork } from "../matter/keeping.js";
import { work } from "../matter/work.js";

export const OWN = "Your texts";
export const texts = [];
export let current;

export function choose(text) {
  current = text;
}

export function addText(name, fields = {}) {
  const taken = texts.filter(({ group }) => group === OWN).map((each) => each.name);
  const text = { text: "", ...fields, name: freeName(name, taken), group: OWN };
  texts.push(text);
  return text;
}

export function removeCurrent() {
  texts.splice(texts.indexOf(current), 1);
  choose(texts.findLast(({ group }) => group === OWN) ?? addText("Text"));
}

/** An example, or a document of the chronology, is copied before it is changed. */
export function changeCurrent(update) {
  if (current.group !== OWN) choose(addText(current.name, current));
  Object.assign(current, update);
}

export function keepTexts(options) {
  const { name, group } = current;
  return keep([["words", { own: texts.filter((each) => each.group === OWN), chosen: { name, group }, options }]]);
}

/** Gives the options that were kept with them. */
export async function restoreTexts() {
  const [kept] = await load(["words"]).catch(() => []);
  await restoreWork().catch(() => {});
  const documents = work.documents.filter(({ read }) => read).map((document) => {
    const read = requestOf(document);
    const date = (read.reference_time ?? accountOf(document)?.source?.reference_time)?.slice(0, 10);
    return { name: document.id, group: "In the chronology", text: read.text, date, order: read.date_order, read };
  });
  texts.push(...(kept?.own ?? []), ...documents, ...(await examples()));
  const isChosen = ({ name, group }) => name === kept?.chosen.name && group === kept.chosen.group;
  choose(texts.find(isChosen) ?? texts.find(({ group }) => group === OWN) ?? addText("Text"));
  return kept?.options ?? {};
}

async function examples() {
  const listed = await json(call("static/examples/index.json"));
  return Promise.all(listed.map(async ({ title, file, date }) => {
    return { name: title, group: "Examples", date, text: await (await call(`static/examples/${file}`)).text() };
  }));
}

/** A file's pages and exact time hold only while its text and day are as they were read. */
export function requestFor({ name, text, date, order, read = {} }) {
  const written = date && read.reference_time?.startsWith(date) ? read.reference_time : date;
  const own = read.text === text ? read : {};
  return { ...own, id: name.slice(-256), text, reference_time: written || undefined, date_order: order || undefined };
}
