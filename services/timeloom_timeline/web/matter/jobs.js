// Long work, one job at a time, with its progress and a way to stop it.

import { $ } from "../common/dom.js";
import { complain } from "../common/notices.js";

let queue = Promise.resolve();
let stopping = new AbortController();
let waiting = 0;

export const isWorking = () => waiting > 0;

/** `job` gets a signal, and a function to which it reports `(done, total, name)`. */
export function runJob(job) {
  const { signal } = stopping;
  waiting += 1;
  queue = queue.then(() => signal.aborted || job(signal, showProgress)).catch(complain).then(() => {
    waiting -= 1;
    $("progress").hidden = !waiting;
  });
  return queue;
}

/** Stops those that wait, too. */
export function cancelJobs() {
  stopping.abort();
  stopping = new AbortController();
}

function showProgress(done, total, name) {
  $("progress").hidden = false;
  $("progress-name").textContent = `Reading ${done + 1} of ${total.toLocaleString("en")}: ${name}`;
  Object.assign($("progress-bar"), { max: total, value: done });
}
