// A date as a person types it. The service reads all but the ISO forms.

import { json, post } from "./api.js";
import { isSimple } from "./calendar.js";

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
  const timexes = [{ id: "typed", start: 0, end: [...text].length }];
  const reply = await json(post("timeline", { text, timexes, events: [], date_order: order || undefined }));
  const value = reply.timexes[0]?.value ?? "";
  if (!/^\d{4}(?!.*X)/.test(value)) throw new Error(`“${text}” is not a date on the calendar. ${DATE_HINT}`);
  return value;
}
