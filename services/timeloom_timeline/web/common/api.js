// Calls to the service that served this page. Its key, if it has one, is kept for this tab only.

import { openDialog } from "./dialog.js";
import { field, h } from "./dom.js";
import { plainly } from "./wording.js";

const KEY = "timeloom-key";
const BUSY_RETRIES = 20;
let asking = null;

/** The service will not take this input, however often it is asked. */
export class Refusal extends Error {}

export async function call(path, options = {}, retries = BUSY_RETRIES) {
  const key = sessionStorage.getItem(KEY);
  const headers = { ...options.headers, ...(key && { Authorization: `Bearer ${key}` }) };
  const reply = await fetch(path, { ...options, headers }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("Timeloom cannot be reached. Is it still running? Your work is kept.");
  });
  if (reply.ok) return reply;
  if (reply.status === 401) {
    if (key === sessionStorage.getItem(KEY)) await (asking ??= askForKey(key).finally(() => (asking = null)));
    return call(path, options, retries);
  }
  if (reply.status === 429 && retries) {
    await new Promise((resume) => setTimeout(resume, 1000 * (Number(reply.headers.get("Retry-After")) || 1)));
    return call(path, options, retries - 1);
  }
  const { detail = `The service answered with status ${reply.status}.` } = await reply.json().catch(() => ({}));
  throw new ([413, 415, 422, 504].includes(reply.status) ? Refusal : Error)(plainly(detail));
}

/** `body` is an object or, for `/chronology`, the blobs that make up its JSON, which are compressed if they must be. */
export async function post(path, body, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  if (!Array.isArray(body)) return call(path, { ...options, body: JSON.stringify(body) });
  const whole = new Blob(body);
  if (whole.size <= (await info()).limits.max_body_bytes) return call(path, { ...options, body: whole });
  const members = await Promise.all(body.map(packed));
  return call(path, { ...options, headers: { ...options.headers, "Content-Encoding": "gzip" }, body: new Blob(members) });
}

const packedBlobs = new WeakMap();

function packed(blob) {
  if (!packedBlobs.has(blob)) packedBlobs.set(blob, new Response(blob.stream().pipeThrough(new CompressionStream("gzip"))).blob());
  return packedBlobs.get(blob);
}

export const json = async (reply) => (await reply).json();

/** The documents in a file: one, or a mail and its attachments, or a whole mailbox. */
export async function documentsIn({ file, name }, signal) {
  const { limits, file_limits } = await info();
  const largest = Math.min(limits.max_body_bytes, file_limits.max_file_bytes);
  if (file.size > largest) throw new Refusal(`It is larger than this service’s limit of ${(largest / 2 ** 20).toLocaleString("en")} MB.`);
  const body = await file.arrayBuffer().catch(() => null);
  if (!body?.byteLength) throw new Refusal(body ? "It is empty." : "It could not be opened.");
  const options = { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body, signal };
  const reply = await call(`read?${new URLSearchParams({ filename: name })}`, options).catch((error) => {
    if (error instanceof Refusal) error.message = error.message.replace(`${name}: `, "");
    throw error;
  });
  return (await reply.json()).documents;
}

let known;
export const info = async () => (known ??= await json(call("info")));

function askForKey(refused) {
  const input = h("input", { type: "password", autocomplete: "off", required: true, pattern: "\\s*[!-~]+\\s*" });
  const reason = refused ? "That key was not accepted." : "This service needs its key. Whoever runs it can give you one.";
  return new Promise((resolve, reject) => {
    const submit = () => resolve(sessionStorage.setItem(KEY, input.value.trim()));
    const dialog = openDialog("Enter the key", [h("p", {}, reason), field("API key", input)], { action: "Continue", submit });
    dialog.addEventListener("close", () => reject(new Error("This service needs its API key.")));
  });
}
