// Starts the viewer. Whenever the state or an answer changes, the whole page is derived from them again.

import { onShortcut } from "./panels/keyboard.js";
import { page } from "./panels/page.js";
import { tracking } from "./state/cache.js";
import { followFeed } from "./state/feed.js";
import { adoptLinkedToken } from "./state/sign_in.js";
import { onUpdate, state, update } from "./state/store.js";
import { followLinks } from "./state/view.js";
import { render } from "./vendor/preact.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

onUpdate(() => {
  const focused = document.activeElement;
  const home = focused?.closest("[data-keeps-focus]");
  const isLoading = tracking(() => render(page(), root));
  // If the render has removed the focused control, the focus goes to its container or to the panel.
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    const heir = home?.isConnected ? home : document.getElementById("panel");
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
  const isConnecting = state.feed === "connecting" && !state.signIn;
  document.body.setAttribute("aria-busy", String(isLoading || isConnecting || state.writing.length > 0));
});

addEventListener("keydown", onShortcut);
addEventListener("hashchange", adoptLinkedToken);
addEventListener("click", ({ target }) => {
  if (state.menu && target instanceof Element && target.isConnected && !target.closest(".menu")) update({ menu: null });
});
adoptLinkedToken();
followLinks();
followFeed();
