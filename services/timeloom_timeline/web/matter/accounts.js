// Each document's account: what the service made of it, kept so that it is read only once.

import { info, json, post, Refusal } from "../common/api.js";
import { work } from "./work.js";

/** By `accountKey`: `{json, source, version}`, or `{fault}` if the service refused the document. */
export const accounts = new Map();

function optionsOf({ date, order }) {
  const { detail, ...reading } = work.settings;
  return { ...reading, ...(date && { reference_time: date }), ...(order && { date_order: order }) };
}

export const accountKey = (document) => `account ${document.key} ${JSON.stringify(optionsOf(document))}`;
export const accountOf = (document) => accounts.get(accountKey(document));
export const faultOf = (document) => document.fault ?? accountOf(document)?.fault;
export const unread = () => work.documents.filter((document) => document.read && !accountOf(document));

/** As a request of `/timeline`. Empty fields are left out, for the service to fill in. */
export function requestOf(document) {
  const given = Object.entries(document.read).filter(([, value]) => value != null && value.length !== 0);
  return { text: "", ...Object.fromEntries(given), id: document.id, ...optionsOf(document) };
}

export async function readAccount(document, signal) {
  const key = accountKey(document);
  try {
    const [account] = (await json(post("chronology/accounts", { documents: [requestOf(document)] }, signal))).accounts;
    const { title, reference_time, warnings } = account.source;
    accounts.set(key, { json: JSON.stringify(account), source: { title, reference_time, warnings }, version: (await info()).version });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    accounts.set(key, { fault: error.message });
  }
}

/** An account is good only for the version of the service that made it. */
export async function forgetOutdated() {
  if (!accounts.size) return;
  const { version } = await info();
  for (const [key, account] of accounts) if (account.json && account.version !== version) accounts.delete(key);
}

export const readable = () => work.documents.filter((document) => accountOf(document)?.json);

let joined = { accounts: [], blob: null };

/** A request of `/chronology`, in two parts. The accounts are megabytes, so theirs is made only when they change. */
export function chronologyRequest(options = {}) {
  const present = readable().map(accountOf);
  if (!joined.blob || present.length !== joined.accounts.length || present.some((each, index) => each !== joined.accounts[index])) {
    joined = { accounts: present, blob: new Blob(['{"accounts":[', ...present.flatMap(({ json }) => [",", json]).slice(1), "],"]) };
  }
  const rest = JSON.stringify({ corrections: work.corrections, detail: work.settings.detail, ...options });
  return [joined.blob, new Blob([rest.slice(1)])];
}
