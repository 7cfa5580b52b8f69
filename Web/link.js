// Requests to the wall, and the token that lets this phone in.

/** `status` is 0 when the wall did not answer. */
export class Refusal extends Error {
  constructor(status, words) {
    super(words);
    this.status = status;
  }
}

let token = null;
// A browser that blocks storage throws. The phone then stays paired while the page is open.
try {
  token = localStorage.getItem("token");
} catch {}

export const isPaired = () => token != null;

export const oldToken = () => token ?? "";

export function keepToken(next) {
  token = next;
  try {
    token == null ? localStorage.removeItem("token") : localStorage.setItem("token", token);
  } catch {}
}

export async function request(method, path, { form, body, headers = {}, seconds = 15 } = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 1000 * seconds);
  try {
    const response = await fetch(`api/${path}`, {
      method,
      body: form ? new URLSearchParams(form) : body,
      headers: token ? { ...headers, Authorization: `Bearer ${token}` } : headers,
      signal: patience.signal,
    });
    const isJSON = response.headers.get("Content-Type") === "application/json";
    const answer = await (isJSON ? response.json() : response.blob());
    if (!response.ok) throw new Refusal(response.status, answer.error ?? "The wall refused that.");
    return answer;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(0, "The wall did not answer. Check that this phone is on the same Wi-Fi, and try again.");
  } finally {
    clearTimeout(timer);
  }
}

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

const pictures = new Map();
// Two at a time, which leaves a browser's other connections free for changes.
const lanes = [Promise.resolve(), Promise.resolve()];

/** An <img> cannot send the token, so its picture is fetched. One that failed is tried again at the next call. */
export async function showPicture(image, path) {
  image.wanted = path;
  if (!pictures.has(path)) {
    const fetched = lanes
      .shift()
      .then(() => request("GET", path, { seconds: 40 }))
      .then(URL.createObjectURL);
    lanes.push(fetched.catch(() => pictures.delete(path)));
    pictures.set(path, fetched);
  }
  const url = await pictures.get(path).catch(() => null);
  if (url && image.wanted === path && image.src !== url) image.src = url;
}
