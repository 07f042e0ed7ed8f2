// What the person has given and decided, and its history. A state is replaced, never changed.
//
// A document is `{key, id, read, date, order}`. `read` is what `/read` gave, and `key` names that
// in the store. One that could not be read has a `fault` instead.

const HISTORY = 200;

export const BLANK = Object.freeze({
  title: "",
  documents: [],
  corrections: [],
  settings: {}, // options of `/chronology`
  stored: null, // a chronology file, shown as it is until its sources are supplied
});

export let work = BLANK;

const past = [];
const future = [];
const listeners = [];

export const onWork = (listener) => listeners.push(listener);

/** One step that can be undone. `name` says what it did. */
export function change(name, update) {
  past.push({ name, state: work });
  if (past.length > HISTORY) past.shift();
  future.length = 0;
  amend(update);
}

/** A change that belongs to the last step. */
export function amend(update) {
  work = { ...work, ...update };
  for (const listener of listeners) listener();
}

/** The state that was kept, in this tab or another. This tab's history does not lead to it. */
export function adopt(state) {
  past.length = future.length = 0;
  work = state;
}

function travel(from, to) {
  const step = from.pop();
  if (!step) return null;
  to.push({ name: step.name, state: work });
  amend(step.state);
  return step.name;
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const steps = () => ({ undo: past.at(-1)?.name, redo: future.at(-1)?.name });

export const newDocument = (id, fields) => ({ key: crypto.getRandomValues(new Uint32Array(2)).join("-"), id, ...fields });

export const documentNamed = (id) => work.documents.find((document) => document.id === id);

export function changeDocument(name, { key }, update) {
  change(name, { documents: work.documents.map((each) => (each.key === key ? { ...each, ...update } : each)) });
}
