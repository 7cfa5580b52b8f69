// Every setting that a phone may change, section by section, straight from the catalogue.

import { control, nameOf, when } from "./controls.js";
import { button, fillDrawer, make, title, write } from "./dom.js";
import { change, follow, value, wall } from "./wall.js";

const sectionOf = (key) => key.split(".")[0];

function section(name, keys, search) {
  const settings = wall.catalog.settings;
  const isScene = wall.catalog.scenes.some((scene) => scene.name === name);
  const remark = make("small");
  const inside = make("div.inside");
  const drawer = make(
    "details",
    { "data-section": name },
    make("summary", {}, make("span", {}, make("b", {}, title(name)), remark)),
    inside,
  );
  const matches = (key) =>
    `${key} ${nameOf(key)} ${settings[key].help}`.toLowerCase().includes(search.value.trim().toLowerCase());
  const rows = new Map();
  // Hundreds of controls would slow every look at the wall, so each is made when it is first seen.
  const fill = () => {
    if (drawer.open && !rows.size) {
      if (isScene) {
        inside.append(
          when(
            () => value("general.scene") !== name,
            button("Show this scene, to see the changes", () => change({ "general.scene": name })),
          ),
        );
      }
      for (const key of keys) rows.set(key, inside.appendChild(control(key)));
    }
    for (const [key, row] of rows) row.hidden = !matches(key);
  };
  drawer.ontoggle = fill;
  search.addEventListener("input", () => {
    drawer.hidden = !keys.some(matches);
    drawer.open = search.value.trim().length > 1 && !drawer.hidden;
    fill();
  });
  follow(() => {
    const isShown = value("general.scene") === name;
    write(remark, isShown ? "The scene on the wall now" : "");
  });
  return drawer;
}

export function buildEverything() {
  const keys = Object.keys(wall.catalog.settings);
  const search = make("input", { type: "search", placeholder: "Find a setting", "aria-label": "Find a setting" });
  const sections = [...new Set(keys.map(sectionOf))].map((name) =>
    section(
      name,
      keys.filter((key) => sectionOf(key) === name),
      search,
    ),
  );
  const none = make("p.help", { role: "status" });
  search.addEventListener("input", () =>
    write(none, sections.every((drawer) => drawer.hidden) ? "No setting mentions that." : ""),
  );
  const line = fillDrawer("all", search, none, make("div.sections", {}, sections));
  write(line, "Speeds, colours, voices and more");
}
