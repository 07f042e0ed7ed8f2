// Round dates to label an axis with.

import { DAY, moment, nameMoment } from "../common/calendar.js";

const MONTH = 30.44 * DAY;
const DAYS = [1, 2, 7, 14];
const MONTHS = [1, 2, 3, 6, ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].map((years) => 12 * years)];

/** No more than `most` pairs of a moment and its name. */
export function ticksBetween(low, high, most) {
  const least = (high - low) / Math.max(2, most);
  const ticks = [];
  const days = DAYS.find((count) => count * DAY >= least);
  if (days) {
    for (let time = Math.ceil(low / DAY) * DAY; time < high; time += days * DAY) ticks.push([time, "day"]);
  } else {
    const step = MONTHS.find((count) => count * MONTH >= least) ?? MONTHS.at(-1);
    const first = Math.floor((12 * new Date(low).getUTCFullYear()) / step) * step;
    for (let month = first, time; (time = moment(0, month + 1)) < high; month += step) {
      if (time >= low) ticks.push([time, step < 12 ? "month" : "year"]);
    }
  }
  return ticks.map(([time, grain]) => [time, nameMoment(time, grain, { short: true })]);
}
