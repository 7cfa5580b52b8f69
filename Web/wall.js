// What the wall is like now, as the page knows it, and the changes on their way to it.

import { say, sentence } from "./dom.js";
import { request } from "./link.js";

/** `catalog` is the answer of /api/settings, and `state` the latest of /api/wall. */
export const wall = { catalog: null, state: null };

const followers = [];
/** Changes that the wall has yet to answer, which the page shows already. */
const unanswered = [];
let line = Promise.resolve();
let deeds = 0;

export function value(key) {
  return unanswered.reduce((text, change) => change.values[key] ?? text, wall.state.values[key]);
}

export function follow(follower) {
  followers.push(follower);
  follower();
}

function tellFollowers() {
  followers.forEach((follower) => follower());
}

export async function look() {
  const before = deeds;
  const state = await request("GET", "wall", { seconds: 5 });
  // An answer that a change has overtaken would make a control jump back.
  if (wall.state && before !== deeds) return;
  wall.state = state;
  tellFollowers();
}

/** One at a time, so that the wall gets them in order. Resolves to whether it was done. */
function inTurn(send, refuse = (words) => say(words, true), finish = () => {}) {
  deeds++;
  line = line.then(async () => {
    try {
      wall.state = await send();
      if (document.querySelector("#toast.refusal")) say("");
      return true;
    } catch (refusal) {
      refuse(sentence(refusal.message));
      return false;
    } finally {
      deeds++;
      finish();
      tellFollowers();
    }
  });
  return line;
}

export const isDark = () => wall.state.status.state === "dark" || wall.state.status.brightness === 0;

let lastWaking = -Infinity;

/** Somebody who changes the look wants to see it, so that counts as a touch. Passes on `isDone`. */
export function keepLit(isDone) {
  const { night, hours } = wall.state.status;
  const isDue = performance.now() - lastWaking > (isDark() ? 1000 : 10000);
  if (isDone && isDue && (isDark() || night === "night" || hours === "closed")) {
    lastWaking = performance.now();
    post("actions/wake");
  }
  return isDone;
}

export const post = (path, form = {}) => inTurn(() => request("POST", path, { form }));
export const remove = (path) => inTurn(() => request("DELETE", path));

/** While a slider `isMoving`, only its latest place is sent. */
export function change(values, { isMoving = false, refuse } = {}) {
  const last = unanswered.at(-1);
  if (last?.isMoving && !last.isSent && `${Object.keys(last.values)}` === `${Object.keys(values)}`) {
    Object.assign(last, { values, isMoving });
    tellFollowers();
    return last.outcome;
  }
  const next = { values, isMoving };
  unanswered.push(next);
  const send = () => {
    next.isSent = true;
    return request("POST", "settings", {
      form: next.values,
      headers: next.isMoving ? { Prefer: "respond-async" } : {},
    });
  };
  next.outcome = inTurn(send, refuse, () => unanswered.shift());
  if (Object.keys(values).some((key) => !key.startsWith("wall."))) next.outcome.then(keepLit);
  tellFollowers();
  return next.outcome;
}
