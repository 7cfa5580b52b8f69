// Switches, hands, rotation and calibration.

import { control, menu, telling, toggle, when } from "./controls.js";
import { button, confirmed, counted, fillDrawer, make, refill, sentence, title, write } from "./dom.js";
import { change, follow, post, value, wall } from "./wall.js";

/** Something that is asked for here and done at the wall. `words` are for each state that it can be in. */
function errand(progress, start, stop, words) {
  let wasAsked = false;
  const isAsking = () => progress()?.state === "asking";
  const onclick = () => {
    wasAsked = true;
    post(`actions/${isAsking() ? stop : start}`);
  };
  return make(
    "div.row",
    {},
    telling("button.main", () => (isAsking() ? "Cancel" : words.start), { onclick }),
    telling(
      "p.outcome",
      () => {
        if (!progress() || !(wasAsked || isAsking())) return "";
        return progress().reason ? sentence(progress().reason) : words[progress().state](progress());
      },
      { role: "status" },
    ),
  );
}

const entries = (list) => value(`switches.${list}`).split(" ");
const switchCount = () => (value("switches.buttons") === "off" ? 0 : entries("buttons").length);

function switchCard(_, number) {
  const entry = (list) => entries(list)[number] ?? "auto";
  const put = (list) => (word) => {
    const all = Array.from({ length: switchCount() }, (_, other) =>
      other === number ? word : (entries(list)[other] ?? "auto"),
    );
    change({ [`switches.${list}`]: all.join(" ") });
  };
  const part = (label, list, options) =>
    make("label", {}, label, menu({}, [["auto", "Automatic"], ...options], entry(list), put(list)));
  const listed = (list, names = {}) =>
    wall.catalog.settings[`switches.${list}`].words
      .filter((word) => word !== "auto")
      .map((word) => [word, names[word] ?? title(word)]);
  const colors = {
    FF4545: "Red",
    FF9F1C: "Orange",
    FFE03D: "Yellow",
    "3DD66B": "Green",
    "2E9BFF": "Blue",
    B467FF: "Purple",
  };
  return make(
    "fieldset.pairs",
    {},
    make("legend", {}, `Switch ${number + 1}`),
    part("Colour", "colors", Object.entries(colors)),
    part("Place", "places", listed("places")),
    part("Does", "actions", listed("actions")),
    part("Acts", "modes", listed("modes", { momentary: "While held", latched: "On and off" })),
  );
}

export function buildSwitches() {
  const lists = ["buttons", "colors", "places", "actions", "modes"].map((list) => `switches.${list}`);
  const cards = make("div.group");
  follow(() => refill(cards, lists.map(value), () => Array.from({ length: switchCount() }, switchCard)));
  const forget = async () =>
    (await confirmed("Forget what each switch does?", "Forget")) &&
    change(Object.fromEntries(lists.map((key) => [key, wall.catalog.settings[key].default])));
  const line = fillDrawer(
    "switches",
    control("switches.enabled", {
      label: "Switches",
      help: "Buttons, keyboards and gamepads that are plugged in make ripples.",
    }),
    errand(() => wall.state.switch_lesson, "learn-switch", "stop-learning", {
      start: "Set up a switch",
      asking: () => "Press the switch now.",
      done: (lesson) => `That is switch ${lesson.switch}.`,
    }),
    cards,
    when(() => switchCount() > 0, button("Forget all switches", forget)),
    control("hands.ignore_arm", { label: "Ignore a resting arm" }),
    control("hands.enlarge", { label: "Larger answer" }),
  );
  follow(() => {
    const isOn = value("switches.enabled") === "on";
    write(
      line,
      !isOn
        ? "Other ways to make ripples"
        : switchCount()
          ? counted(switchCount(), "switch", "switches")
          : "Switches are on",
    );
  });
}

export function buildScreen() {
  const turns = { auto: "Automatic", 0: "Upright", 90: "90° right", 180: "Upside down", 270: "90° left" };
  const line = fillDrawer(
    "screen",
    control("display.rotation", { label: "Turn the picture", help: "Touch follows.", words: turns }),
    make("p.help", {}, "If ripples start in the wrong place, calibrate: the pond shows five targets to touch or stand on."),
    errand(() => wall.state.calibration, "calibrate", "stop-calibrating", {
      start: "Calibrate touch",
      asking: ({ target }) => `Touch target ${target} of 5, or stand still on it.`,
      done: () => "Touch is calibrated.",
    }),
    when(
      () => wall.state.is_calibrated,
      button("Forget the calibration", () => post("actions/forget-calibrations")),
    ),
    button("Pause touch, for cleaning", () => post("actions/clean")),
    toggle(
      "Menu on the wall",
      "A finger held in a top corner opens it. Phones are paired from there.",
      () => value("wall.menu") === "on",
      (isOn) => change({ "wall.menu": isOn ? "on" : "off" }),
    ),
  );
  follow(() => write(line, "Rotation and calibration"));
}
