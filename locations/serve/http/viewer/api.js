// Calls the HTTP API, and asks for a token when the server wants one.

import { byId } from "./dom.js";

const TOKEN = "locations-token";

/** The server's refusal, with its `code` and `details`. */
export class Refused extends Error {
  constructor({ code, message, details = {} }) {
    super(message);
    Object.assign(this, { code, details });
  }
}

export const at = (ref, part) => `locations/${encodeURIComponent(ref)}${part ? `/${part}` : ""}`;
export const get = async (path, query) => (await call(path, query)).json();
export const post = async (path, body = {}, query = {}) => (await call(path, query, body)).json();
export const patch = async (path, body) => (await call(path, {}, body, "PATCH")).json();

export async function call(path, query = {}, body = undefined, method = body ? "POST" : "GET") {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== false);
  for (;;) {
    const token = sessionStorage.getItem(TOKEN);
    const response = await fetch(`api/v1/${path}?${new URLSearchParams(given)}`, {
      method,
      body: JSON.stringify(body),
      headers: { ...(body && { "Content-Type": "application/json" }), ...(token && { Authorization: `Bearer ${token}` }) },
    }).catch(() => {
      throw new Refused({ code: "unreachable", message: "The server does not answer. Is it still running?" });
    });
    if (response.ok) return response;
    if (response.status !== 401) throw await refusalOf(response);
    await askForToken(Boolean(token));
  }
}

async function refusalOf(response) {
  const answer = await response.json().catch(() => ({}));
  return new Refused(answer.error ?? { code: "unknown", message: `The server answered ${response.status}.` });
}

function askForToken(wasWrong) {
  const dialog = byId("sign-in");
  byId("wrong-token").hidden = !wasWrong;
  if (!dialog.open) {
    byId("token").value = "";
    dialog.showModal();
  }
  return new Promise((resolve) => {
    const keep = () => resolve(sessionStorage.setItem(TOKEN, byId("token").value.replace(/[^!-~]/g, "")));
    dialog.addEventListener("close", keep, { once: true });
  });
}

/** Take the token from a link that ends in `#token=...`. A fragment reaches no server and no log. */
export function adoptLinkedToken() {
  if (!location.hash.startsWith("#token=")) return;
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  sessionStorage.setItem(TOKEN, token.replace(/[^!-~]/g, ""));
  history.replaceState(null, "", location.pathname + location.search);
}
