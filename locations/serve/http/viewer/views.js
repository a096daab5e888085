// The URL is the whole state of the page: every control changes it, and the page follows.

const SINGLE = ["location", "generator", "seed", "size", "style", "players", "route", "from", "to"];
let follower = () => {};

export function currentView() {
  const query = new URLSearchParams(location.search);
  const view = Object.fromEntries(SINGLE.map((key) => [key, query.get(key)?.trim() || null]));
  const isOn = (value) => value !== null && !["0", "false"].includes(value.toLowerCase());
  return { ...view, players: isOn(view.players), route: isOn(view.route), pins: query.getAll("pin") };
}

/** The URL of a view. Keys with no value are left out. */
export function urlOf(view) {
  const pairs = [
    ...SINGLE.filter((key) => view[key] || view[key] === 0).map((key) => [key, view[key] === true ? 1 : view[key]]),
    ...(view.pins ?? []).map((pin) => ["pin", pin]),
  ];
  return `?${new URLSearchParams(pairs)}`.replace(/%40|%2C|%2F/g, decodeURIComponent);
}

export const urlWith = (changes) => urlOf({ ...currentView(), ...changes });
export const change = (changes, options) => go(urlWith(changes), options);

export function go(url, { replace = false } = {}) {
  history[replace || url === location.search ? "replaceState" : "pushState"](null, "", url);
  follower();
}

/** Call `show` now and whenever the view changes: by a link, by `go`, or by the browser's Back. */
export function followViews(show) {
  follower = show;
  addEventListener("popstate", show);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='?']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href"));
  });
  show();
}
