// chrono-node, speaking the protocol of ../worker.py.
const chrono = require("chrono-node");
const { createInterface } = require("node:readline");

function answer({ text, reference_time }, withSpans) {
  const reference = new Date(reference_time);
  const before = process.cpuUsage();
  const found = chrono.parse(text, reference);
  const { user, system } = process.cpuUsage(before);
  // chrono counts UTF-16 units, and the scorer code points.
  const at = (offset) => [...text.slice(0, offset)].length;
  const spans = withSpans ? found.map((f) => [at(f.index), at(f.index + f.text.length), null]) : [];
  return { seconds: (user + system) / 1e6, spans };
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { documents, with_spans } = JSON.parse(line);
  console.log(JSON.stringify(documents.map((document) => answer(document, with_spans))));
});
