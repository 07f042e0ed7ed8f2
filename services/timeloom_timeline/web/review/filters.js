// The filters of `chronology/filters.py`, which downloads go through, for the rows on the screen.
// Asking the service at each keystroke would be too slow. A test holds the two together.

import { endOf, momentOf, nameValue } from "../common/calendar.js";
import { edgesOf, remembered } from "./facts.js";

const folded = (text) => text.toUpperCase().toLowerCase().replaceAll("ς", "σ").normalize("NFKD").replace(/\p{Mn}/gu, "");
const wordsOf = (text) => folded(text).match(/[\p{L}\p{N}_]+/gu) ?? [];
const textOf = remembered((fact) => folded([fact.label, fact.text, fact.note ?? "", ...fact.citations.map(({ text }) => text)].join(" ")));

const TESTS = {
  since(value) {
    const low = momentOf(value);
    return (fact) => edgesOf(fact).some((edge) => low <= edge);
  },
  until(value) {
    const high = endOf(value);
    return (fact) => edgesOf(fact).some((edge) => edge < high);
  },
  person(name) {
    const asked = wordsOf(name);
    return ({ who }) => who.map(wordsOf).some((words) => asked.every((word) => words.includes(word)));
  },
  words(words) {
    const asked = folded(words).split(/\s+/);
    return (fact) => asked.every((word) => textOf(fact).includes(word));
  },
  tag: (tag) => ({ tags }) => tags.map(folded).includes(folded(tag)),
  document: (id) => ({ citations }) => citations.some(({ document }) => document === id),
  min_confidence: (least) => ({ when }) => (when?.confidence ?? 0) >= least,
};

const NAMES = {
  since: (value) => `From ${nameValue(value)}`,
  until: (value) => `To ${nameValue(value)}`,
  person: (name) => `Person: ${name}`,
  words: (words) => `Words: ${words}`,
  tag: (tag) => `Tag: ${tag}`,
  document: (id) => `Document: ${id}`,
  min_confidence: (least) => `At least ${Math.round(100 * least)}% sure`,
};

export function filtered(facts, filters) {
  const tests = Object.entries(filters).map(([name, value]) => TESTS[name](value));
  return facts.filter((fact) => tests.every((test) => test(fact)));
}

export const nameFilter = ([name, value]) => NAMES[name](value);
