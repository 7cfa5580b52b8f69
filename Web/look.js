// The top of the page: the wall now, scenes, moods, brightness, sound and profiles.

import { choices, control, telling, toggle, when } from "./controls.js";
import { button, byID, confirmed, counted, make, openDrawer, refill, say, title } from "./dom.js";
import { troubles } from "./health.js";
import { zoneOffer } from "./hours.js";
import { request, showPicture } from "./link.js";
import { change, follow, isDark, keepLit, post, value, wall } from "./wall.js";

const moodWords = {
  none: "Each scene as it comes. Gentle is calmer.",
  gentle: "Calmer: slow and soft, in dusk colours.",
  lively: "Bright colours, and a large answer to a small touch.",
  night: "Dim, for a bedroom: moonlight and embers.",
  contrast: "For low vision: thick yellow and cyan on black.",
};
const moodName = (mood) => (mood === "none" ? "Plain" : title(mood));

const screen = make("img", { alt: "The wall now" });

export async function lookAtScreen() {
  if (!screen.isConnected) return;
  const next = new Image();
  next.src = URL.createObjectURL(await request("GET", "screen", { seconds: 5 }));
  await next.decode();
  URL.revokeObjectURL(screen.src);
  screen.src = byID("glance").firstChild.src = next.src;
}

/** Further down the page, a small copy stays in sight. */
function glance() {
  const [image, wake] = byID("glance").children;
  const notice = ([entry]) => (byID("glance").hidden = entry.isIntersecting || entry.boundingClientRect.top >= 0);
  new IntersectionObserver(notice, { rootMargin: "-90px 0px 0px" }).observe(screen);
  wake.onclick = () => post("actions/wake");
  follow(() => {
    wake.hidden = !isDark();
    image.hidden = isDark();
  });
}

function hero() {
  const hasScreen = () => wall.state.status.has_screen;
  const cover = telling("p.cover", () => {
    const { night, hours } = wall.state.status;
    if (!hasScreen()) return "The wall has no screen.";
    if (!isDark()) return "";
    return night === "night" ? "Dark for the night" : hours === "closed" ? "Dark while closed" : "The wall is dark";
  });
  const light = telling("button", () => (isDark() ? "Wake it" : "Go dark now"), {
    onclick: () => post(isDark() ? "actions/wake" : "actions/dark"),
  });
  const shortcuts = [button("Add a photo", () => openDrawer("photos")), button("Set hours", () => openDrawer("hours"))];
  const buttons = make("div.shortcuts", {}, shortcuts, when(hasScreen, light));
  const frame = make("div.frame", {}, screen, cover);
  follow(() => {
    const { size = "16x9", rotation = 0 } = wall.state.status.screen ?? {};
    const [width, height] = size.split("x");
    frame.style.setProperty("--shape", rotation % 180 ? height / width : width / height);
  });
  return make("div", { id: "wall" }, frame, buttons);
}

function tiles(heading, key, words, name, picture, help = () => "") {
  const options = words.map((word) => {
    const image = make("img", { alt: "" });
    follow(() => showPicture(image, `previews/${picture(word)}`));
    return [word, [make("i", {}, image), name(word)]];
  });
  const group = choices(
    "tiles",
    heading,
    options,
    () => value(key),
    (word) => change({ [key]: word }),
  );
  return make("section", { id: heading.toLowerCase() }, make("h2", {}, heading), group, telling("p.help", help));
}

function lightAndSound() {
  const isHeard = () => value("sound.enabled") === "on" && value("sound.muted") === "off";
  const setHeard = (isOn) =>
    change(isOn ? { "sound.enabled": "on", "sound.muted": "off" } : { "sound.enabled": "off" });
  // A drop lets the new volume be heard.
  const volume = control("sound.volume", { label: "Volume", help: "", onRelease: () => post("actions/ripple") });
  return make(
    "section.card",
    { "aria-label": "Brightness and sound" },
    control("display.brightness", { help: "" }),
    toggle("Sound", "", isHeard, setHeard),
    when(isHeard, volume),
  );
}

function profiles() {
  const list = make("ul.list");
  const name = make("input", {
    id: "profile-name",
    placeholder: "Such as Sam, or Quiet hour",
    required: true,
    maxlength: 60,
  });
  const item = (profile) => {
    const { profile: inUse, profile_changed: isChanged } = wall.state.status;
    const use = make(
      "button.use",
      { "aria-pressed": String(profile === inUse && !isChanged) },
      make("bdi", {}, profile),
      profile === inUse && make("small", {}, isChanged ? "tap to go back" : "in use"),
    );
    use.onclick = () => post("profiles/use", { name: profile }).then(keepLit);
    const drop = make("button.drop", { "aria-label": `Delete the profile ${profile}` }, "×");
    drop.onclick = async () =>
      (await confirmed(`Delete the profile “${profile}”?`, "Delete")) && post("profiles/delete", { name: profile });
    return make("li", {}, use, drop);
  };
  follow(() => {
    const { profiles: names, status } = wall.state;
    list.hidden = !names.length;
    refill(list, [names, status.profile, status.profile_changed], () => names.map(item));
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = name.value.trim();
    const isTaken = wall.state.profiles.includes(typed);
    if (isTaken && !(await confirmed(`Replace “${typed}” with the wall as it is now?`, "Replace"))) return;
    if (!(await post("profiles/save", { name: typed }))) return;
    name.value = "";
    say(`Saved as “${typed}”.`);
  };
  const form = make(
    "form.row",
    { onsubmit },
    make("label", { for: name.id }, "Keep this look and sound under a name"),
    make("div.line", {}, name, make("button.main", {}, "Save")),
    make("p.help", {}, "With its photo and switches, but not the hours or the brightness."),
  );
  return make("section", { id: "profiles" }, make("h2", {}, "Profiles"), make("div.card", {}, list, form));
}

export function buildLook() {
  const { scenes, moods } = wall.catalog;
  const scene = () => value("general.scene");
  const mood = () => value("general.preset");
  const warning = make(
    "div.note",
    {},
    telling("p", () => `${counted(troubles().length, "thing needs", "things need")} attention.`),
    button("Show", () => openDrawer("health")),
  );
  const keepsTime = () => ["wall.night", "wall.hours", "overlay.clock"].some((key) => value(key) !== "off");
  glance();
  byID("look").replaceChildren(
    hero(),
    when(() => troubles().length > 0, warning),
    when(() => keepsTime() && !byID("hours").open, zoneOffer()),
    tiles(
      "Scene",
      "general.scene",
      scenes.map(({ name }) => name),
      title,
      (word) => `${word}/${mood()}`,
    ),
    tiles(
      "Mood",
      "general.preset",
      moods,
      moodName,
      (word) => `${scene()}/${word}`,
      () => moodWords[mood()] ?? "",
    ),
    lightAndSound(),
    profiles(),
  );
}
