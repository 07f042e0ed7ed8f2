// Every correction, each of which can be withdrawn, and the chronology's warnings.

import { nameValue } from "../common/calendar.js";
import { openDialog } from "../common/dialog.js";
import { button, h, refill } from "../common/dom.js";
import { plainly, shortened } from "../common/wording.js";
import { chronology } from "../matter/compiling.js";
import { withdraw } from "../matter/corrections.js";
import { work } from "../matter/work.js";

const DEEDS = {
  add: () => "Added",
  date: (date) => (date === "none" ? "Date removed" : `Dated ${nameValue(date)}`),
  text: (text) => `Reworded as “${shortened(text, 80)}”`,
  note: (note) => (note ? `Note: “${shortened(note, 80)}”` : "Note removed"),
  tags: (tags) => (tags.length ? `Tagged ${tags.join(", ")}` : "Tags removed"),
  hidden: (hidden) => (hidden ? "Hidden" : "Restored"),
  merge_with: ({ document }) => `Merged with a fact in ${document}`,
  split: () => "Split off",
};

export function openCorrections() {
  const list = h("ul.items", { tabindex: -1 });

  function item(correction) {
    const { document, before, quote, after } = correction;
    const deeds = Object.entries(DEEDS).filter(([name]) => correction[name] != null).map(([name, tell]) => tell(correction[name]));
    const remove = () => {
      withdraw([correction]);
      draw();
    };
    return h("li", {},
      h("div", {}, h("b", {}, deeds.join(" · ")), h("small", {}, document, quote && [": …", before, h("mark.cited", {}, shortened(quote, 120)), after, "…"])),
      !work.stored && button("Withdraw", remove),
    );
  }

  const draw = () => refill(list, work.corrections.length ? work.corrections.toReversed().map(item) : h("li", {}, "There are no corrections."));
  draw();
  const warnings = chronology.warnings.map((warning) => h("p.warning", {}, plainly(warning)));
  openDialog(warnings.length ? "Warnings and corrections" : "Corrections", [warnings, list], { wide: true });
}
