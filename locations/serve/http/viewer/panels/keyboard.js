// The keys that work anywhere on the page.

import { state, update } from "../state/store.js";
import { change, NO_ROUTE } from "../state/view.js";
import { redo, undo } from "../state/writes.js";

/** @param {KeyboardEvent} event */
export function onShortcut(event) {
  if (state.dialog) return;
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea");
  const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if (key === "escape") return closeInnermost(isTyping);
  if (isTyping) return;
  // Undo and redo have shortcuts only where the bar shows their buttons.
  if (isCommand && "zy".includes(key) && document.getElementById("undo"))
    (key === "y" || event.shiftKey ? redo : undo)();
  else if (key === "/" && !isCommand) document.getElementById("search")?.focus();
  else return;
  event.preventDefault();
}

/** @param {boolean} isTyping */
function closeInnermost(isTyping) {
  const { view } = state;
  if (state.menu) {
    /** @type {HTMLElement | null} */ (document.querySelector(".menu > [aria-expanded=true]"))?.focus();
    update({ menu: null });
  } else if (state.search) update({ search: "" });
  else if (isTyping) return;
  else if (state.tool) update({ tool: null });
  else if (view.tab === "edit" && view.select) change({ select: null });
  else if (view.tab === "play" && view.goal) change({ goal: null });
  else if (view.route || view.from) change(NO_ROUTE);
}
