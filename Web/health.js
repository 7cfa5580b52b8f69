// What is wrong and its cure, the report, and this phone's pairing.

import { telling } from "./controls.js";
import { button, confirmed, counted, fillDrawer, make, refill, say, sentence, write } from "./dom.js";
import { keepToken, request } from "./link.js";
import { follow, wall } from "./wall.js";

export function troubles() {
  const { status, advice, warning } = wall.state;
  return [...new Set([...status.problems, ...advice, warning, ...status.warnings])].filter(Boolean);
}

async function downloadReport() {
  const href = URL.createObjectURL(await request("GET", "report"));
  make("a", { href, download: "pond-report.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function unpair() {
  if (!(await confirmed("Unpair this phone? It will need a new code from the wall.", "Unpair"))) return;
  await request("POST", "unpair");
  keepToken(null);
  location.reload();
}

export function buildHealth() {
  const list = make("ul.troubles");
  const orSay = (action) => () => action().catch((refusal) => say(refusal.message, true));
  const line = fillDrawer(
    "health",
    list,
    telling("p.help", () => {
      const { touches_today: touches, minutes_today: minutes, version, phones } = wall.state.status;
      const use = `${counted(touches, "touch", "touches")} today, in ${counted(minutes, "minute")} of use.`;
      return `${use} ${counted(phones, "phone is", "phones are")} paired. This is Pond ${version}.`;
    }),
    button("Download a report", orSay(downloadReport)),
    button("Unpair this phone", orSay(unpair)),
  );
  follow(() => {
    list.hidden = !troubles().length;
    refill(list, troubles(), () => troubles().map((words) => make("li.note", {}, sentence(words))));
    write(
      line,
      troubles().length ? `${counted(troubles().length, "thing needs", "things need")} attention` : "All is well",
    );
  });
}
