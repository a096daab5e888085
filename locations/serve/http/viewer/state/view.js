// The part of the state that lives in the URL, so that links, reloads and Back all work.

import { state, update } from "./store.js";

export const KEYS = /** @type {const} */ ([
  ...["location", "tab", "select", "style", "hide", "players", "party", "play"],
  ...["route", "from", "to", "goal", "mode", "off_road"],
  ...["generator", "seed", "size", "name", "level", "options"],
]);
const SWITCHES = ["players", "route", "off_road"];

export const NO_ROUTE = { route: null, from: null, to: null };

/** @returns {View} */
function viewOfUrl() {
  const query = new URLSearchParams(location.search);
  const pairs = KEYS.map((key) => {
    const value = query.get(key)?.trim() ?? "";
    return [key, SWITCHES.includes(key) && /^(0|false)$/i.test(value) ? "" : value];
  });
  return { ...Object.fromEntries(pairs), pins: query.getAll("pin") };
}

/**
 * The URL of a view. Keys with no value are left out.
 * @param {ViewChange} view
 */
export function urlOf(view) {
  const pairs = KEYS.map((key) => [key, String(view[key] ?? "")]).filter(([, value]) => value);
  const pins = Array.isArray(view.pins) ? view.pins.map((pin) => ["pin", pin]) : [];
  return `?${new URLSearchParams([...pairs, ...pins])}`.replace(/%40|%2C|%2F/g, decodeURIComponent);
}

/** @param {ViewChange} changes */
export const urlWith = (changes) => urlOf({ ...state.view, ...changes });

/** @param {{id: number}} place */
export const urlOfPlace = (place) => urlWith({ location: place.id, select: null });

/** @param {ViewChange} changes */
export const change = (changes, { replace = false } = {}) => go(urlWith(changes), { replace });

/** @param {string} url */
export function go(url, { replace = false } = {}) {
  history[replace || url === location.search ? "replaceState" : "pushState"](null, "", url);
  adoptUrl();
}

function adoptUrl() {
  const [before, view] = [state.view, viewOfUrl()];
  const differs = (/** @type {(keyof View)[]} */ ...keys) => keys.some((key) => view[key] !== before[key]);
  if (differs("players", "party")) update({ toasts: [], dialog: null, search: "", drafts: {} });
  if (differs("players", "party", "location", "tab")) update({ tool: null, menu: null, strokes: [], treeFocus: null });
  if (differs("location")) update({ search: "", sheet: state.sheet === "full" ? "half" : state.sheet });
  update({ view });
}

/** Follow the page's own links and the browser's Back without loading the page again. */
export function followLinks() {
  addEventListener("popstate", adoptUrl);
  document.addEventListener("click", (event) => {
    const url = event.target instanceof Element && event.target.closest("a[href^='?']")?.getAttribute("href");
    if (!url || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(url);
  });
  adoptUrl();
}
