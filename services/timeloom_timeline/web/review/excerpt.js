// A source's text around some marked words. What is folded away opens with a click.

import { button, fill, h } from "../common/dom.js";
import { toIndex } from "../matter/offsets.js";

const CONTEXT = { cited: 100, when: 50, opening: 4000 };
const UNFOLDED = 2500;
const SHORTEST_FOLD = 60;
const WRAPPED_LINE = 50;
// After a long line, and before neither a blank line, a list's item nor a header's field.
const WRAP = new RegExp(`\\r?\\n(?<=.{${WRAPPED_LINE}}\\r?\\n)(?![\\s>*•-]|[\\w-]{1,20}[:)]|\\d+[./])`, "g");

/** Each mark is `{start, end, kind}`, where the kind is "cited", "event", "when" or "opening". */
export function excerpt(text, given) {
  const marks = given.map(({ start, end, kind }) => ({ start: toIndex(text, start), end: toIndex(text, end), kind }));
  const windows = marks.map(({ start, end, kind }) => [start - (CONTEXT[kind] ?? 0), end + (CONTEXT[kind] ?? 0)]);
  const element = h("div.excerpt", { tabindex: -1, dir: "auto" });

  function fold(label, from, to) {
    const unfold = () => {
      windows.push([from, to]);
      draw();
      element.focus({ preventScroll: true });
    };
    return button(label, unfold, { class: "fold" });
  }

  function draw() {
    const shown = joined(text, windows);
    const parts = shown.map(([start, end], index) => {
      const gap = index ? fold("Show the text between", shown[index - 1][1], shown[index - 1][1] + UNFOLDED) : null;
      return [gap ?? (start > 0 && fold("Show earlier text", start - UNFOLDED, start)), passage(text, start, end, marks)];
    });
    const end = shown.at(-1)[1];
    fill(element, parts, end < text.length && fold("Show later text", end, end + 4 * UNFOLDED));
  }

  draw();
  return element;
}

/** In order, cut between words, and joined where little lies between. */
function joined(text, windows) {
  const shown = [];
  for (let [start, end] of windows.toSorted((a, b) => a[0] - b[0])) {
    start = start < SHORTEST_FOLD ? 0 : start - (/\S*$/.exec(text.slice(start - 30, start))[0].length);
    end = end > text.length - SHORTEST_FOLD ? text.length : end + /^\S*/.exec(text.slice(end, end + 30))[0].length;
    const last = shown.at(-1);
    if (last && start - last[1] < SHORTEST_FOLD) last[1] = Math.max(last[1], end);
    else shown.push([start, end]);
  }
  return shown;
}

function passage(text, from, to, marks) {
  const start = from + Math.max(0, text.slice(from, to).search(/\S/));
  const end = start + text.slice(start, to).trimEnd().length;
  const flowing = unwrapped(text, start, end);
  const edges = marks.flatMap((mark) => [mark.start, mark.end]).filter((edge) => start < edge && edge < end);
  const cuts = [...new Set([start, ...edges, end])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((cut, index) => {
    const kinds = marks.filter((mark) => mark.start <= cuts[index] && cut <= mark.end).map(({ kind }) => kind);
    const words = flowing.slice(cuts[index] - start, cut - start);
    return kinds.length ? h(`mark.${kinds.join(".")}`, {}, words) : words;
  });
  return h("p", { "data-start": start }, pieces);
}

/** Lines that a mail program or a PDF broke are joined, character for character, so offsets hold. */
function unwrapped(text, start, end) {
  const lead = Math.min(start, WRAPPED_LINE);
  const blanked = (lineBreak) => " ".repeat(lineBreak.length);
  return text.slice(start - lead, end).replace(WRAP, blanked).slice(lead);
}

/** Where the words that are selected in an excerpt lie in its text, as indices. Null if none are. */
export function selectedIn(element) {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.rangeCount) return null;
  const range = selection.getRangeAt(0);
  const paragraph = [...element.querySelectorAll("p[data-start]")].find((each) => range.intersectsNode(each));
  if (!paragraph) return null;
  const lengthTo = (node, offset) => {
    const before = new Range();
    before.selectNodeContents(paragraph);
    const side = before.comparePoint(node, offset);
    if (side === 0) before.setEnd(node, offset);
    return Number(paragraph.dataset.start) + (side < 0 ? 0 : before.toString().length);
  };
  return { start: lengthTo(range.startContainer, range.startOffset), end: lengthTo(range.endContainer, range.endOffset) };
}
