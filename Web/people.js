// Who is at the wall: one tap to choose, a new person, and saving what has been changed for them.

import { choices, telling, when } from "./controls.js";
import { answered, button, byID, make, refill, say, write } from "./dom.js";
import { showPicture } from "./link.js";
import { follow, keepLit, post, wall } from "./wall.js";
import { t } from "./words.js";

/** @typedef {import("./contract.js").Person} Person */

/** @returns {Person | undefined} */
export const personInUse = () => wall.state.people.find(({ name }) => name === wall.state.status.profile);

/** @returns {boolean} */
const hasChanges = () => Boolean(personInUse()) && wall.state.status.profile_changed;

/** @returns {Promise<boolean>} */
async function saveChanges() {
  const name = wall.state.status.profile;
  const isDone = await post("profiles/save", { form: { name }, tellsItself: true });
  if (isDone) say(t("Saved for “{name}”.", { name }));
  return isDone;
}

/**
 * @param {string | null} name Null for nobody.
 * @returns {Promise<void>}
 */
async function choose(name) {
  const last = wall.state.status.profile;
  if (hasChanges() && name !== last) {
    const answer = await answered(
      t("Save the changes for “{name}” first?", { name: last }),
      t("Save"),
      t("Do not save"),
    );
    if (answer === "" || (answer === "yes" && !(await saveChanges()))) return;
  }
  const endsVisit = last && name !== last && wall.state.status.visit === "running";
  const goesBack = hasChanges() && name === last;
  const isDone = keepLit(await (name == null ? post("profiles/leave") : post("profiles/use", { form: { name } })));
  if (isDone && endsVisit) say(t("The visit of “{name}” has ended.", { name: last }));
  if (isDone && goesBack) say(t("Back to how “{name}” was saved. Undo brings the changes back.", { name: last }));
}

/**
 * Their first photo, or their initials on their colour.
 * @param {Person} person
 * @returns {HTMLElement}
 */
function face({ name, color, photos }) {
  // The first and the last, or every Mrs and Mr would have the same.
  const words = name.split(/\s+/).filter((_, index, all) => index === 0 || index === all.length - 1);
  const initials = words.map((word) => [...new Intl.Segmenter().segment(word)][0]?.segment).join("\u200c");
  const disc = make("i", { "aria-hidden": "true", "data-initial": initials.toUpperCase() });
  disc.style.setProperty("--color", `#${color}`);
  if (photos.length) showPicture(disc.appendChild(make("img", { alt: "" })), `pictures/${photos[0]}`);
  return disc;
}

/** @returns {{form: HTMLElement, open: () => void}} */
function newPerson() {
  const name = make("input", { id: "profile-name", "aria-describedby": "profile-help", required: true, maxlength: 60 });
  const error = make("p.error", { role: "alert" });
  let whose = "last";
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    write(error, "");
    if (hasChanges() && whose === "last" && !(await saveChanges())) return;
    const typed = name.value.trim();
    /** @param {string} words */
    const refuse = (words) => write(error, words);
    if (!(await post("profiles/new", { form: { name: typed }, refuse }))) return;
    name.value = "";
    form.hidden = true;
    keepLit(true);
    say(
      personInUse()?.photos.length
        ? t("“{name}” is added, and the photos just added are theirs. Under Photos, you can change that.", { name: typed })
        : t("“{name}” is added. Now choose what suits them, and save it.", { name: typed }),
    );
  };
  const owners = [
    ["last", telling("bdi", () => personInUse()?.name ?? "")],
    ["new", t("The new person")],
  ];
  const question = t("The unsaved changes are for");
  const form = make(
    "form.card",
    { onsubmit, hidden: true },
    make(
      "div.row",
      {},
      make("label", { for: name.id }, t("Name")),
      make("div.line", {}, name, make("button.main", {}, t("Add"))),
      make("p.help", { id: "profile-help" }, t("Such as Sam, or Quiet hour")),
      error,
    ),
    when(
      hasChanges,
      make(
        "div.row",
        {},
        question,
        choices("chips", question, owners, () => whose, (/** @type {string} */ word) => (whose = word)),
      ),
    ),
    make("p.help", {}, t("Each person has their own scene, brightness, sound, switches, words and photos.")),
  );
  const open = () => {
    form.hidden = !form.hidden;
    if (!form.hidden) name.focus();
  };
  return { form, open };
}

function followChanges() {
  const bar = byID("unsaved");
  const save = telling("button.main", () => t("Save the changes for {name}", { name: personInUse()?.name ?? "" }), {
    onclick: saveChanges,
  });
  bar.replaceChildren(save);
  follow(() => (bar.hidden = !hasChanges()));
}

/** @returns {HTMLElement} */
export function people() {
  const list = make("ul.people");
  const { form, open } = newPerson();
  /**
   * @param {HTMLElement} disc
   * @param {string} words
   * @param {Record<string, any>} properties
   * @returns {HTMLElement}
   */
  const tile = (disc, words, properties) => make("li", {}, make("button", properties, disc, make("bdi", {}, words)));
  /** @param {string | null} name */
  const choice = (name) => ({
    "aria-pressed": String(name === wall.state.status.profile),
    onclick: () => choose(name),
  });
  follow(() => {
    const { people: all, status } = wall.state;
    // Only what a tile shows: a click is lost if its tile is made anew under it.
    const faces = all.map(({ name, color, photos }) => [name, color, photos[0]]);
    refill(list, [faces, status.profile], () =>
      all.length
        ? [
          ...all.map((person) => tile(face(person), person.name, choice(person.name))),
          tile(make("i.nobody"), t("Nobody"), choice(null)),
          tile(make("i.more"), t("Add a person"), { onclick: open }),
        ]
        : [make("li.first", {}, button(t("Add a person"), open))]);
  });
  followChanges();
  return make("section", { id: "people" }, make("h2", {}, t("Profiles")), list, form);
}
