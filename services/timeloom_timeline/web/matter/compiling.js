// Keeps the chronology in step with the work.

import { json, post, Refusal } from "../common/api.js";
import { clearComplaint, complain } from "../common/notices.js";
import { keep, load } from "../common/store.js";
import { accountKey, chronologyRequest, readable, readAccount, unread } from "./accounts.js";
import { runJob } from "./jobs.js";
import { keepWork } from "./keeping.js";
import { amend, work } from "./work.js";

const EMPTY = { documents: [], facts: [], hidden: [], corrections: [], warnings: [] };

export let chronology = EMPTY;
/** "current", "compiling" or "failed". */
export let standing = "current";

let listener = () => {};
let compiledFrom = null;
let pending = null;

export function onChronology(given) {
  listener = given;
}

const inputs = () => JSON.stringify([readable().map(accountKey), work.corrections, work.settings.detail]);

function settle(result, state) {
  [chronology, standing] = [result, state];
  listener();
}

/** The last one, so that a reload shows it at once, even if the service is away. */
export async function restoreChronology() {
  const [kept] = await load(["chronology"]);
  if (kept?.from === inputs()) [chronology, compiledFrom] = [JSON.parse(kept.json), kept.from];
}

export async function compile() {
  const from = inputs();
  if (pending?.from === from && !work.stored) return listener();
  pending?.abort();
  pending = null;
  if (work.stored || !readable().length) {
    compiledFrom = null;
    keep([["chronology"]]).catch(complain);
    return settle(work.stored ? { ...EMPTY, ...work.stored } : EMPTY, "current");
  }
  if (from === compiledFrom) return settle(chronology, "current");
  const mine = (pending = Object.assign(new AbortController(), { from }));
  if (standing === "failed") clearComplaint();
  settle(chronology, "compiling");
  try {
    const reply = await json(post("chronology", chronologyRequest(), mine.signal));
    if (pending !== mine) return;
    pending = null;
    if (from !== inputs()) return compile();
    accept(reply);
  } catch (error) {
    if (pending !== mine) return;
    pending = null;
    settle(chronology, "failed");
    complain(error instanceof Refusal ? new Error(`The chronology could not be made. ${error.message}`) : error);
  }
}

function accept(reply) {
  // The corrections come back tied to their words, and are kept in that form.
  compiledFrom = JSON.stringify([readable().map(accountKey), reply.corrections, work.settings.detail]);
  chronology = reply;
  amend({ corrections: reply.corrections });
  settle(reply, "current");
  keep([["chronology", { from: compiledFrom, json: JSON.stringify(reply) }]]).catch(complain);
}

/** Reads the documents that have no account under the present settings. */
export async function catchUp() {
  await runJob(async (signal, progress) => {
    for (let done = 0, left; (left = unread()).length; done++) {
      progress(done, done + left.length, left[0].id);
      await readAccount(left[0], signal);
      keepWork().catch(complain);
    }
  });
  await compile();
}
