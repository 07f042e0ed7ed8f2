// Keeps the chronology in step with the work.

import { json, post, Refusal } from "../common/api.js";
import { clearComplaint, complain } from "../common/notices.js";
import { keep, load } from "../common/store.js";
import { accountKey, chronologyRequest, readable, readAccount, unread } from "./accounts.js";
import { isWorking, runJob } from "./jobs.js";
import { keepWork } from "./keeping.js";
import { amend, work } from "./work.js";

const GROWTH_INTERVAL = 10_000;
const EMPTY = { documents: [], facts: [], hidden: [], corrections: [], warnings: [] };

export let chronology = EMPTY;
/** "current", "compiling" or "failed". */
export let standing = "current";

let listener = () => {};
let compiledFrom = null;
let pending = null;
let before = { unread: new Set(), corrections: null, time: 0 }; // at the last change

export function onChronology(given) {
  listener = given;
}

const basis = () => JSON.stringify([readable().map(accountKey), work.settings.detail]);
const inputs = (from = basis(), corrections = work.corrections) => from + JSON.stringify(corrections);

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
  const [sources, { corrections }] = [basis(), work];
  const from = inputs(sources);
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
    if (corrections !== work.corrections) return compile();
    accept(reply, sources);
  } catch (error) {
    if (pending !== mine) return;
    pending = null;
    settle(chronology, "failed");
    complain(error instanceof Refusal ? new Error(`The chronology could not be made. ${error.message}`) : error);
  }
}

/** Shows at once the changes that move no fact. `changes` has a correction's fields, by fact. The service's answer replaces this. */
export function foresee(changes) {
  const changed = (fact) => {
    if (!changes.has(fact.id)) return fact;
    const { text = fact.text, note = fact.note, tags = fact.tags } = changes.get(fact.id);
    return { ...fact, text: text || fact.text, note, tags };
  };
  const isHidden = (fact) => changes.get(fact.id)?.hidden;
  const newlyHidden = chronology.facts.filter(isHidden).map((fact) => ({ ...fact, corrected: [...fact.corrected, "hidden"] }));
  const facts = chronology.facts.filter((fact) => !isHidden(fact));
  compiledFrom = null;
  settle({ ...chronology, facts: facts.map(changed), hidden: [...chronology.hidden, ...newlyHidden].map(changed) }, standing);
}

function accept(reply, sources) {
  // The corrections come back tied to their words, and are kept in that form.
  compiledFrom = inputs(sources, reply.corrections);
  keep([["chronology", { from: compiledFrom, json: JSON.stringify(reply) }]]).catch(complain);
  settle(reply, "current");
  before = { ...before, corrections: reply.corrections, time: Date.now() };
  amend({ corrections: reply.corrections });
}

/** After any change. It reads what has newly come to need it, but not what the person has stopped. */
export function keepUp() {
  const keys = unread().map(accountKey);
  const isNew = keys.some((key) => !before.unread.has(key));
  // While files are being added, the table grows now and then, and corrections do not wait.
  const isDue = !keys.length && (work.corrections !== before.corrections || Date.now() - before.time > GROWTH_INTERVAL);
  const isToCompile = !isNew && (!isWorking() || isDue || !readable().length);
  before = { unread: new Set(keys), corrections: work.corrections, time: isToCompile ? Date.now() : before.time };
  if (isNew) catchUp();
  else if (isToCompile) compile();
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
