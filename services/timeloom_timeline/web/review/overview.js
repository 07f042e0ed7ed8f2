// The strip above the table: how the facts lie in time. It jumps, zooms and shows what is in sight.

import { DAY, nameMoment } from "../common/calendar.js";
import { $, fill, h } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { isDisputed, timeOf } from "./facts.js";
import { cursor, goTo, indexOf, rowsInSight } from "./table.js";
import { ticksBetween } from "./ticks.js";
import { onView, view } from "./view.js";

const BAR_WIDTH = 8;
const TICK_WIDTH = 90;
const LETTER_WIDTH = 7.5;
const NARROWEST = 7 * DAY;
const DRAG = 6;

const strip = $("strip");
let dated = []; // of {time, index}, by time
let whole = [0, 1];
let zoomed = null;
let bars = []; // those that hold facts

const range = () => zoomed ?? whole;
const share = (time) => (time - range()[0]) / (range()[1] - range()[0]);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const nameOf = (time) => nameMoment(time, "day", { short: true });

function timeAt(x) {
  const box = strip.getBoundingClientRect();
  return range()[0] + clamp((x - box.left) / box.width, 0, 1) * (range()[1] - range()[0]);
}

function placed(element, from, to = from) {
  const [left, right] = [from, to].map((time) => 100 * clamp(share(time), 0, 1));
  element.style.left = `${left}%`;
  if (to > from) element.style.width = `${right - left}%`;
  return element;
}

function measure({ isSameList }) {
  dated = view.rows.map((fact, index) => ({ time: timeOf(fact), index })).filter(({ time }) => Number.isFinite(time));
  dated.sort((a, b) => a.time - b.time);
  $("overview").hidden = dated.length < 2 || view.list !== "facts";
  if ($("overview").hidden) return;
  const [first, last] = [dated[0].time, dated.at(-1).time];
  const margin = Math.max(2 * DAY, (last - first) / 50);
  whole = [first - margin, last + margin];
  zoomTo(...(isSameList && zoomed ? zoomed : whole));
}

function draw() {
  if ($("overview").hidden) return;
  const [low, high] = range();
  const step = DAY * Math.ceil((high - low) / DAY / Math.max(1, strip.clientWidth / BAR_WIDTH));
  const groups = Map.groupBy(dated.filter(({ time }) => low <= time && time <= high), ({ time }) => Math.floor(time / step) * step);
  bars = [...groups.values()];
  const most = Math.max(...bars.map((bar) => bar.length));
  const drawn = [...groups].map(([start, own]) => {
    const title = `${counted(own.length, "fact")} from ${nameOf(own[0].time)}`;
    const bar = h(own.some(({ index }) => isDisputed(view.rows[index])) ? "i.disputed" : "i", { title });
    bar.style.height = `${Math.max(12, 100 * Math.sqrt(own.length / most))}%`;
    return placed(bar, start, start + step);
  });
  fill($("bars"), drawn);
  const hasRoom = ([time, name]) => (1 - share(time)) * strip.clientWidth > LETTER_WIDTH * name.length;
  const ticks = ticksBetween(low, high, strip.clientWidth / TICK_WIDTH).filter(hasRoom);
  fill($("ticks"), ticks.map(([time, name]) => placed(h("span", {}, name), time)));
  $("zoom-out").disabled = $("zoom-all").disabled = !zoomed;
  $("zoom-in").disabled = high - low <= NARROWEST;
  showSight();
}

const timesInSight = () => rowsInSight().map((row) => timeOf(view.rows[indexOf(row)])).filter(Number.isFinite);

function showSight({ pan = false } = {}) {
  const times = $("overview").hidden ? [] : timesInSight();
  $("sight").hidden = !times.length;
  if (!times.length) return;
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const [low, high] = range();
  if (pan && zoomed && (last < low || first > high)) return zoomTo(first - (high - low) / 2, first + (high - low) / 2);
  placed($("sight"), first, last + DAY);
  strip.setAttribute("aria-valuenow", Math.round(100 * clamp(share(first), 0, 1)));
  strip.setAttribute("aria-valuetext", `${nameOf(first)} to ${nameOf(last)}`);
}

function zoomTo(from, to) {
  const length = Math.max(NARROWEST, to - from);
  const low = clamp((from + to - length) / 2, whole[0], whole[1] - length);
  zoomed = length < whole[1] - whole[0] ? [low, low + length] : null;
  draw();
}

function zoomBy(factor) {
  const [low, high] = range();
  const centre = timesInSight().find((time) => low <= time && time <= high) ?? (low + high) / 2;
  zoomTo(centre - ((high - low) * factor) / 2, centre + ((high - low) * factor) / 2);
}

const jump = (target) => target && goTo(target.index, { block: "start" });

function jumpNear(time) {
  const distance = (bar) => Math.max(bar[0].time - time, time - bar.at(-1).time);
  jump(bars.toSorted((a, b) => distance(a) - distance(b))[0]?.[0]);
}

function onPointerDown(down) {
  if (down.button) return;
  const span = (event) => [timeAt(down.clientX), timeAt(event.clientX)].sort((a, b) => a - b);
  const isDrag = (event) => Math.abs(event.clientX - down.clientX) > DRAG;
  strip.setPointerCapture(down.pointerId);
  strip.onpointermove = (event) => (placed($("brush"), ...span(event)).hidden = !isDrag(event));
  strip.onpointerup = (event) => {
    const [from, to] = span(event);
    if (!isDrag(event)) return jumpNear(from);
    zoomTo(from, to);
    jump(dated.find(({ time }) => time >= from));
  };
  strip.onlostpointercapture = () => {
    strip.onpointermove = strip.onpointerup = null;
    $("brush").hidden = true;
  };
}

function onKey(event) {
  const here = timeOf(view.rows[cursor]) ?? timesInSight()[0];
  const later = () => jump(bars.find(([first]) => first.time > here)?.[0] ?? dated.find(({ time }) => time > range()[1]));
  const earlier = () => jump(bars.findLast(([first]) => first.time < here)?.[0] ?? dated.findLast(({ time }) => time < range()[0]));
  const act = {
    ArrowRight: later, ArrowUp: later, ArrowLeft: earlier, ArrowDown: earlier,
    Home: () => jump(dated[0]), End: () => jump(dated.at(-1)),
    "+": () => zoomBy(1 / 3), "-": () => zoomBy(3),
  }[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
}

export function startOverview() {
  onView("rows", measure);
  new ResizeObserver(draw).observe(strip);
  // Rows that are scrolled to are made a moment later.
  let timer;
  addEventListener("scroll", () => {
    showSight({ pan: true });
    clearTimeout(timer);
    timer = setTimeout(showSight, 150, { pan: true });
  });
  strip.addEventListener("pointerdown", onPointerDown);
  strip.addEventListener("keydown", onKey);
  $("zoom-in").addEventListener("click", () => zoomBy(1 / 3));
  $("zoom-out").addEventListener("click", () => zoomBy(3));
  $("zoom-all").addEventListener("click", () => zoomTo(...whole));
}
