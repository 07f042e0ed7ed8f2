// The work in the browser's store. Texts and accounts are written once, under keys of their own.

import { keep, load } from "../common/store.js";
import { accountKey, accountOf, accounts } from "./accounts.js";
import { adopt, work } from "./work.js";

const tabs = new BroadcastChannel("timeloom-work");
const textKey = (document) => `text ${document.key}`;
let written = new Map();
let writtenStored = null;

function bulky() {
  const pairs = work.documents.flatMap((document) => [
    [textKey(document), document.read],
    [accountKey(document), accountOf(document)],
  ]);
  return new Map(pairs.filter(([, value]) => value));
}

export async function keepWork() {
  const wanted = bulky();
  const { stored, documents, ...rest } = work;
  const pairs = [
    ["work", { ...rest, documents: documents.map(({ read, ...document }) => document) }],
    ...(stored === writtenStored ? [] : [["stored", stored]]),
    ...[...wanted].filter(([key, value]) => written.get(key) !== value),
    ...[...written.keys()].filter((key) => !wanted.has(key)).map((key) => [key]),
  ];
  const before = [written, writtenStored];
  [written, writtenStored] = [wanted, stored];
  await keep(pairs).catch((error) => {
    [written, writtenStored] = before;
    throw error;
  });
  tabs.postMessage(null);
}

export async function restoreWork() {
  const [kept, stored = null] = await load(["work", "stored"]);
  if (!kept) return;
  const texts = await load(kept.documents.map(textKey));
  adopt({ ...kept, stored, documents: kept.documents.map((document, index) => ({ ...document, read: texts[index] })) });
  const keys = work.documents.map(accountKey);
  (await load(keys)).forEach((account, index) => account && accounts.set(keys[index], account));
  [written, writtenStored] = [bulky(), stored];
}

export function onOtherTab(listener) {
  tabs.onmessage = listener;
}
