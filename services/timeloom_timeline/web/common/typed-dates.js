// A date as a person types it. The service reads all but the ISO forms.

import { json, post } from "./api.js";
import { isOnCalendar, isSimple } from "./calendar.js";

const NUMERIC = /^(\d\d?)[/.-](\d\d?)[/.-]\d+/;

export const DATE_HINT = "Such as 3 May 2021, May 2021 or 2021-05-03.";

/** Its ISO value, or "" if nothing was typed. `order` is "DMY" or "MDY", if the person has chosen. */
export async function typedDate(typed, order) {
  const text = typed.trim();
  if (!text || isSimple(text)) return text;
  const [, first, second] = NUMERIC.exec(text)?.map(Number) ?? [];
  if (!order && first !== second && Math.max(first, second) <= 12) {
    throw new Error(`“${text}” can be read with the day or the month first. Write the month’s name.`);
  }
  const [found] = (await json(post("timeline", { text, events: [], date_order: order || undefined }))).timexes;
  // "before 3 May 2021" must not pass for that day.
  const isWhole = found && /^(by|on|in)?\W*$/i.test(text.replace(found.text, ""));
  if (!isWhole || !isOnCalendar(found.value)) throw new Error(`“${text}” is not one date on the calendar. ${DATE_HINT}`);
  return found.value;
}
