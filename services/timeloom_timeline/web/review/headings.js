// Headings for the rows: years, months or days, whichever groups them best.

import { DAY, nameMoment } from "../common/calendar.js";
import { isDisputed, timeOf } from "./facts.js";

const ROWS_A_DAY = 4;
const ROWS_A_MONTH = 2;

/** For each row, the heading that goes above it, or null. */
export function headingsOf(rows, list) {
  const names = list === "review" ? rows.map((fact) => (isDisputed(fact) ? "Conflicts" : "Doubtful dates")) : periods(rows);
  return names.map((name, index) => (name === names[index - 1] ? null : name));
}

function periods(rows) {
  const times = rows.map(timeOf);
  const dated = times.filter(Number.isFinite);
  const rowsIn = (grain) => dated.length / new Set(dated.map((time) => nameMoment(time, grain))).size;
  const grain = rowsIn("day") >= ROWS_A_DAY ? "day" : rowsIn("month") >= ROWS_A_MONTH ? "month" : "year";

  const first = times.findIndex(Number.isFinite);
  const last = times.findLastIndex(Number.isFinite);
  const lastDocuments = rows[last]?.citations.map(({ document }) => document) ?? [];
  // An undated row stands with its neighbours, except in a document that has no dates at all.
  const isAdrift = (fact, index) => index > last && !lastDocuments.includes(fact.citations[0].document);
  let name = first < 0 ? null : periodOf(rows[first], grain);
  return rows.map((fact, index) => {
    if (Number.isFinite(times[index])) name = periodOf(fact, grain);
    else if (isAdrift(fact, index)) name = "Undated";
    return name;
  });
}

/** "2021" must not stand under "1 January 2021". */
function periodOf(fact, grain) {
  const { begins_at, ends_before } = fact.when.begin;
  const days = (Date.parse(ends_before) - Date.parse(begins_at)) / DAY;
  return nameMoment(timeOf(fact), days > 360 ? "year" : days > 27 && grain === "day" ? "month" : grain);
}
