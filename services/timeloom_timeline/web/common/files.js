// Files and folders that are dropped, pasted or chosen, each with the name that the command line would give it.

import { h } from "./dom.js";

const isHidden = (name) => name.split("/").some((part) => /^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(part));
const named = (file) => ({ file, name: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name });

function inOrder(files) {
  return files.filter(({ name }) => !isHidden(name)).sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** `take` gets a list of `{file, name}`. */
export function takeFiles(take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const show = (is) => document.body.classList.toggle("dropping", is);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    show(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || show(false));
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    show(false);
    take(await transferred(event.dataTransfer));
  });
  addEventListener("paste", async (event) => {
    // Word puts a picture of copied text beside the text itself.
    const { files, types } = event.clipboardData;
    if (!files.length || (types.includes("text/plain") && files[0].type.startsWith("image/"))) return;
    event.preventDefault();
    take(await transferred(event.clipboardData));
  });
}

export function chooseFiles(take, { folder = false } = {}) {
  const onchange = () => take(inOrder([...input.files].map(named)));
  const input = h("input", { type: "file", multiple: true, webkitdirectory: folder, onchange });
  input.click();
}

async function transferred({ items }) {
  // The items are gone once the event is over, so all are taken before the first wait.
  const found = [...items].filter((item) => item.kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry, "") : named(item.getAsFile());
  });
  return inOrder((await Promise.all(found)).flat());
}

async function filesUnder(folder, path) {
  const reader = folder.createReader();
  const files = [];
  for (let entries; (entries = await new Promise((done) => reader.readEntries(done, () => done([])))).length; ) {
    for (const entry of entries.filter(({ name }) => !isHidden(name))) {
      const name = path + entry.name;
      if (entry.isDirectory) files.push(...(await filesUnder(entry, `${name}/`)));
      else files.push({ name, file: await new Promise((done) => entry.file(done, () => done(new Blob()))) });
    }
  }
  return files;
}

/** `name`, or "name (2)" and so on if that is taken. */
export function freeName(name, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name} (${number})`;
  return free;
}
