// The service and the chronology file count code points. JavaScript counts an emoji as two.

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

export function toIndex(text, offset) {
  let index = offset;
  for (const match of text.matchAll(ASTRAL)) {
    if (match.index >= index) break;
    index += 1;
  }
  return index;
}

export const toOffset = (text, index) => index - (text.slice(0, index).match(ASTRAL)?.length ?? 0);
