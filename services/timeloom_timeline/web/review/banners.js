// Whatever makes the chronology less than whole stays in sight until it is put right.

import { $, button, h, refill } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { openCorrections } from "../dialogs/corrections.js";
import { openDocuments, warningsOf } from "../dialogs/documents.js";
import { faultOf, unread } from "../matter/accounts.js";
import { withDocuments } from "../matter/adding.js";
import { catchUp, chronology, compile, standing } from "../matter/compiling.js";
import { isWorking } from "../matter/jobs.js";
import { change, work } from "../matter/work.js";

const banner = (text, label, act) => h("div.banner", {}, h("p", {}, text), button(label, act, { class: "link" }));

export function drawBanners() {
  const awaited = work.documents.filter((document) => document.isAwaited);
  const faults = work.documents.filter(faultOf).length;
  const waiting = isWorking() ? 0 : unread().length;
  const present = work.documents.filter((document) => !document.isAwaited);
  const goOn = () => change("Went on without the missing documents", withDocuments(present));
  refill($("banners"),
    awaited.length && banner(
      `This file was saved without its sources. You can read, filter and download it. To correct it, add its ${counted(awaited.length, "missing document")}.`,
      ...(present.length ? ["Go on without them", goOn] : ["See which", openDocuments]),
    ),
    work.stored?.filters && h("div.banner", {}, "It was saved with filters on, so it may not hold every fact."),
    standing === "failed" && banner("The table may not show your latest changes.", "Try again", compile),
    waiting && banner(`Not read yet, and so left out: ${counted(waiting, "document")}.`, "Read now", catchUp),
    faults && banner(`${counted(faults, "file")} could not be read.`, "See why", openDocuments),
    chronology.warnings.length && banner(`The chronology has ${counted(chronology.warnings.length, "warning")}.`, "Read", openCorrections),
  );
  const warned = work.documents.filter((document) => faultOf(document) || warningsOf(document).length).length;
  $("document-count").textContent = work.documents.length.toLocaleString("en");
  $("document-count").classList.toggle("urgent", warned > 0);
  $("open-documents").title = warned ? `${counted(warned, "document")} with warnings` : "";
}
