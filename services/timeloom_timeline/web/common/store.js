// All that the pages keep, in this browser's IndexedDB.

const SHELF = "kept";
let isErased = false;

const database = new Promise((resolve, reject) => {
  const opening = indexedDB.open("timeloom");
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
});

async function transact(mode, act) {
  const transaction = (await database).transaction(SHELF, mode);
  const result = act(transaction.objectStore(SHELF));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return result;
}

export async function load(keys) {
  const requests = await transact("readonly", (shelf) => keys.map((key) => shelf.get(key)));
  return requests.map((request) => request.result);
}

/** Writes all of the pairs or none. A key with no value is deleted. */
export async function keep(pairs) {
  if (isErased) return;
  try {
    await transact("readwrite", (shelf) => {
      for (const [key, value] of pairs) value === undefined ? shelf.delete(key) : shelf.put(value, key);
    });
  } catch {
    throw new Error("This browser could not keep your work, so a reload would lose it. Save it as a file.");
  }
}

const erasures = new BroadcastChannel("timeloom-erased");
// Another tab must not go on showing what was erased, or write it back.
erasures.onmessage = startAfresh;

function startAfresh() {
  isErased = true;
  sessionStorage.clear();
  location.reload();
}

export async function erase() {
  isErased = true;
  await transact("readwrite", (shelf) => shelf.clear());
  erasures.postMessage(null);
  startAfresh();
}
