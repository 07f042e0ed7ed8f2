// Dates as milliseconds on their own clock, which is how the service orders and filters them.

export const DAY = 86_400_000;

const PARTS = /^([+-]?\d{4,})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d):(\d\d)(?::(\d\d))?)?)?)?/;
const SIMPLE = /^\d{4}(-\d\d){0,2}$/;
const MONTHS = "January February March April May June July August September October November December".split(" ");

export function moment(year, month = 1, day = 1, hour = 0, minute = 0, second = 0) {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.setUTCHours(hour, minute, second);
}

const partsOf = (iso) => PARTS.exec(iso)?.slice(1).filter(Boolean).map(Number) ?? [];

export const momentOf = (iso) => (iso ? moment(...partsOf(iso)) : NaN);

/** The moment at which a year, month or day is over. */
export function endOf(value) {
  const parts = partsOf(value);
  parts[parts.length - 1] += 1;
  return moment(...parts);
}

/** Whether this is a year, month or day that exists, in ISO 8601. */
export const isSimple = (value) => SIMPLE.test(value) && new Date(momentOf(value)).toISOString().startsWith(value);

/** Whether a TimeML value has its year, and no part unknown. */
export const isOnCalendar = (value) => /^\d{4}(?!.*X)/.test(value ?? "");

/** `grain` is "year", "month" or "day". */
export function nameMoment(time, grain, { short = false } = {}) {
  const date = new Date(time);
  const number = date.getUTCFullYear();
  const year = number > 0 ? `${number}` : `${1 - number} BC`;
  const month = `${MONTHS[date.getUTCMonth()].slice(0, short ? 3 : undefined)} ${year}`;
  return { year, month, day: `${date.getUTCDate()} ${month}` }[grain];
}

/** Weeks, seasons and the like stay as they are written. */
export function nameValue(value) {
  const [date, time = ""] = value.split("T");
  if (!isSimple(date)) return value;
  const name = nameMoment(momentOf(date), ["year", "month", "day"][partsOf(date).length - 1], { short: true });
  return /^\d\d:\d\d/.test(time) ? `${name}, ${time.slice(0, 5)}` : name;
}
