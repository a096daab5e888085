// The token: taking it from a link or the user, and leaving nothing of the last user behind.

import { whenUnauthorized } from "./api.js";
import { forgetAll } from "./cache.js";
import { reconnect } from "./feed.js";
import { blankState, state, TOKEN_KEY, update } from "./store.js";

/**
 * Start afresh with another token, or with none.
 * @param {string | null} typed @param {State["signIn"]} signIn
 */
export function useToken(typed, signIn = null) {
  const token = typed?.replace(/[^!-~]/g, "") || null;
  if (token) sessionStorage.setItem(TOKEN_KEY, token);
  else sessionStorage.removeItem(TOKEN_KEY);
  forgetAll();
  update({ ...blankState(), token, signIn });
  reconnect();
}

/** Take the token from a link that ends in `#token=...`. A fragment reaches no server and no log. */
export function adoptLinkedToken() {
  if (!location.hash.startsWith("#token=")) return;
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  history.replaceState(null, "", location.pathname + location.search);
  useToken(token);
}

whenUnauthorized(() => state.signIn || useToken(null, state.token ? "refused" : "needed"));
