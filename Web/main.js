// Pairs the phone, builds the page, and keeps it in step with the wall.

import { nameOf } from "./controls.js";
import { buildScreen, buildSwitches } from "./devices.js";
import { byID, say, sentence, write } from "./dom.js";
import { buildEverything } from "./everything.js";
import { buildHealth } from "./health.js";
import { buildHours } from "./hours.js";
import { isPaired, keepToken, oldToken, pause, request } from "./link.js";
import { buildLook, lookAtScreen } from "./look.js";
import { buildPhotos, buildSigns } from "./pictures.js";
import { follow, keepLit, look, post, wall } from "./wall.js";

function askForCode(reason) {
  byID("controls").hidden = byID("undo").hidden = byID("glance").hidden = true;
  byID("pairing").hidden = false;
  write(byID("link"), "");
  write(byID("pairing-error"), reason);
}

async function pair(code) {
  try {
    const { token, warning } = await request("POST", "pair", { form: { code, replaces: oldToken() } });
    keepToken(token);
    byID("code").value = "";
    if (warning) say(sentence(warning), true);
  } catch (refusal) {
    if (!isPaired()) askForCode(refusal.message);
  }
}

/** The code is taken out of the address, so that it stays out of the history and of bookmarks. */
async function pairFromAddress() {
  const code = location.hash.slice(1);
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  await pair(code);
}

function build() {
  buildLook();
  buildPhotos();
  buildHours();
  buildSigns();
  buildSwitches();
  buildScreen();
  buildHealth();
  buildEverything();
  // A drawer that is opened near the foot of the screen would show nothing.
  for (const summary of document.querySelectorAll("#drawers > details > summary")) {
    summary.onclick = () => requestAnimationFrame(() => summary.parentElement.open && summary.scrollIntoView());
  }
  follow(() => {
    const keys = wall.state.undo;
    const names = { "general.scene": "scene", "general.preset": "mood", "wall.night": "night hours" };
    byID("undo").hidden = false;
    byID("undo").setAttribute("aria-disabled", String(!keys));
    byID("undo").what = keys && (names[keys[0]] ?? nameOf(keys[0]).toLowerCase());
    write(byID("undo"), keys ? `Undo ${byID("undo").what}` : "Undo");
  });
}

async function attend() {
  try {
    const version = wall.state?.status.version;
    await look();
    if (version && version !== wall.state.status.version) return location.reload();
    if (!wall.catalog) {
      wall.catalog = await request("GET", "settings");
      build();
    }
    byID("pairing").hidden = true;
    byID("controls").hidden = false;
    write(byID("link"), "");
  } catch (refusal) {
    if (refusal.status == null) throw refusal;
    if (refusal.status !== 401) {
      return write(byID("link"), "Looking for the wall… Is it on, and this phone on its Wi-Fi?");
    }
    keepToken(null);
    askForCode("The wall has forgotten this phone.");
  }
}

async function repeat(step, seconds) {
  for (;;) {
    if (isPaired() && !document.hidden) await step();
    await pause(isPaired() && wall.catalog ? seconds : 0.2 + (byID("link").textContent ? 1 : 0));
  }
}

byID("pairing").onsubmit = (event) => {
  event.preventDefault();
  pair(byID("code").value);
};
byID("undo").onclick = async () => {
  const what = byID("undo").what;
  if (what && (await post("undo").then(keepLit))) say(`The change of ${what} is undone.`);
};
addEventListener("hashchange", pairFromAddress);

if (!isPaired() && !location.hash) askForCode("");
await pairFromAddress();
repeat(attend, 1);
repeat(() => lookAtScreen().catch(() => {}), 0.5);
