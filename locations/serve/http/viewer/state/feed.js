// Follows /events. Any event, and any new connection, makes the page read again what it shows, so a tab
// that has slept or been offline needs none of the events that it missed.

import { call, urlFor } from "./api.js";
import { refresh } from "./cache.js";
import { state, update } from "./store.js";

const SILENCE_MS = 50_000; // Three of the server's heartbeats.
const BURST_MS = 60;
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [500, 8000];

let connection = new AbortController();

export function followFeed() {
  // A browser has six connections to a server, so hidden tabs give theirs up.
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  reconnect();
}

export async function reconnect() {
  connection.abort();
  connection = new AbortController();
  const { signal } = connection;
  for (let pause = FIRST_PAUSE_MS; !signal.aborted && !state.signIn && !document.hidden; ) {
    const wasLive = await listen(signal).catch(() => false);
    if (signal.aborted) return;
    pause = wasLive ? FIRST_PAUSE_MS : Math.min(2 * pause, LONGEST_PAUSE_MS);
    if (!wasLive) update({ feed: "offline" });
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/**
 * Read one stream to its end. `EventSource` cannot send a token.
 * @param {AbortSignal} outer
 */
async function listen(outer) {
  const silence = new AbortController();
  let [watchdog, burst, unread] = [0, 0, ""];
  const expectMore = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => silence.abort(), SILENCE_MS);
  };
  expectMore();
  const response = await call(urlFor("events"), { signal: AbortSignal.any([outer, silence.signal]) });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  update({ feed: "live" });
  refresh();
  for (;;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) return true;
    expectMore();
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    if (!burst && lines.some((line) => line.startsWith("data:"))) {
      burst = setTimeout(() => {
        burst = 0;
        refresh();
      }, BURST_MS);
    }
  }
}
