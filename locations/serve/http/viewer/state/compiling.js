// While a map is being made, asks whether the server is compiling its generators, as it does after an install.

import { call, urlFor } from "./api.js";
import { state, update } from "./store.js";

const PERIOD_MS = 1500;
let timer = 0;

/**
 * Start or stop polling. Call this on every render.
 * @param {boolean} isWaiting
 */
export function watchCompiling(isWaiting) {
  if (isWaiting) {
    timer ||= setInterval(ask, PERIOD_MS);
    return;
  }
  clearInterval(timer);
  timer = 0;
  if (state.compiling) update({ compiling: 0 });
}

async function ask() {
  const session = await call(urlFor("session"))
    .then((response) => response.json())
    .catch(() => null);
  if (timer && session?.compiling > state.compiling) update({ compiling: session.compiling });
}
