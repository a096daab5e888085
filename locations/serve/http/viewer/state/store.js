// The viewer's one state. Everything on screen is a function of it and of the answers in the cache.

export const TOKEN_KEY = "locations-token";

/**
 * The state that belongs to one user, and that must not outlive their token.
 * @returns {Omit<State, "view" | "token">}
 */
export const blankState = () => ({
  signIn: null,
  feed: "connecting",
  writing: [],
  compiling: 0,
  toasts: [],
  menu: null,
  dialog: null,
  drafts: {},
  form: {},
  search: "",
  branches: {},
  treeFocus: null,
  tool: null,
  paint: null,
  brushSize: 1,
  hours: "4",
  tile: null,
  strokes: [],
  closeUp: null,
  sheet: "half",
  historyLength: 50,
  secrets: {},
});

/** @type {State} */
export const state = { ...blankState(), view: /** @type {View} */ ({}), token: sessionStorage.getItem(TOKEN_KEY) };

let draw = () => {};
let isDue = false;

/** @param {() => void} listener */
export function onUpdate(listener) {
  draw = listener;
}

/**
 * Change the state. The page follows before the browser handles another event.
 * @param {Partial<State>} changes
 */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

const TOAST_MS = 7000;
let toastCount = 0;

/**
 * Tell the user something. A success replaces the last one and goes by itself; the others stay until dismissed.
 * @param {string} text @param {Toast["tone"]} tone @param {Action[]} actions
 */
export function toast(text, tone = "done", actions = []) {
  const id = ++toastCount;
  const others = state.toasts.filter((each) => each.text !== text && (each.tone !== "done" || tone === "warning"));
  update({ toasts: [...others.slice(-2), { id, text, tone, actions }] });
  if (tone === "done") setTimeout(() => dismiss(id), TOAST_MS);
}

/** @param {number} id */
export const dismiss = (id) => update({ toasts: state.toasts.filter((each) => each.id !== id) });
