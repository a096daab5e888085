// Sends writes in order, each at most once, and says how they went.

import { asRefusal, call, urlFor, warningsOf } from "./api.js";
import { refresh } from "./cache.js";
import { state, toast, update } from "./store.js";

const RETRY_PAUSES_MS = [400, 1500];
const RETRIED_CODES = ["unreachable", "busy"];

/**
 * The idempotency keys of requests that got no answer. The same request again is a retry.
 * @type {Map<string, string>}
 */
const unanswered = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

// `crypto.randomUUID` needs HTTPS, which a server on a home network lacks.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @typedef {object} Write
 * @property {string} [method] POST by default.
 * @property {Json | Blob} [body]
 * @property {Query} [query]
 * @property {(answer: any) => unknown} [done] Runs on success. Text that it returns is shown, with Undo.
 * @property {(error: Refused) => unknown} [failed] Shows a refusal, in place of a toast.
 */

/**
 * Resolves to the answer, or to undefined once a failure has been shown.
 * @param {string} doing What the user is told while it runs. @param {string} path @param {Write} request
 * @returns {Promise<any>}
 */
export function write(doing, path, request = {}) {
  const { token } = state;
  update({ writing: [...state.writing, doing] });
  const result = queue.then(async () => {
    try {
      if (token === state.token) return await perform(path, request);
    } catch (error) {
      const refusal = asRefusal(error);
      const again = { label: "Try again", run: () => write(doing, path, request) };
      if (request.failed) request.failed(refusal);
      else if (token === state.token) toast(refusal.message, "error", refusal.isTemporary ? [again] : []);
    } finally {
      finish(doing);
    }
  });
  queue = result;
  return result;
}

/** @param {string} path @param {Write} request */
async function perform(path, { method = "POST", body, query, done }) {
  const [url, { token }] = [urlFor(path, query), state];
  const identity = JSON.stringify([method, url, body instanceof File ? [body.name, body.lastModified] : body]);
  const key = unanswered.get(identity) ?? newKey();
  unanswered.set(identity, key);
  const { response, answer } = await withRetries(async () => {
    const response = await call(url, { method, body, headers: { "Idempotency-Key": key } });
    return { response, answer: await response.json() };
  }).catch((error) => {
    if (!RETRIED_CODES.includes(error.code)) unanswered.delete(identity);
    throw error;
  });
  unanswered.clear();
  if (token !== state.token) return undefined;
  update({ toasts: state.toasts.filter((each) => each.tone !== "error") });
  const [text, changes] = [done?.(answer), JSON.parse(response.headers.get("Locations-Changes") ?? "[]")];
  if (typeof text === "string")
    toast(text, "done", changes.length ? [{ label: "Undo", run: () => undoAll(changes) }] : []);
  for (const warning of answer.warnings ?? warningsOf(response)) toast(warning, "warning");
  refresh();
  return answer;
}

/** @template T @param {() => Promise<T>} attempt @returns {Promise<T>} */
async function withRetries(attempt, pauses = RETRY_PAUSES_MS) {
  try {
    return await attempt();
  } catch (error) {
    const refusal = asRefusal(error);
    if (!pauses.length || !RETRIED_CODES.includes(refusal.code)) throw refusal;
    await new Promise((resolve) => setTimeout(resolve, pauses[0]));
    return withRetries(attempt, pauses.slice(1));
  }
}

/** @param {Change} change */
const announce = ({ summary }) => toast(summary.replace(/^(\w)(\w+) change \d+/, (_, a, b) => a.toUpperCase() + b));

/**
 * Take back one change, or else the user's latest.
 * @param {number} [id]
 */
export const undo = (id) => write("Undoing…", "undo", { body: { change_id: id }, done: announce });
export const redo = () => write("Redoing…", "redo", { done: announce });

/** @param {number[]} ids */
const undoAll = (ids) => ids.toReversed().map((id) => undo(id));

/**
 * Save what the server answers as a file.
 * @param {string} url @param {string} name @param {Json} [body]
 */
export async function download(url, name, body) {
  const doing = "Preparing the file…";
  update({ writing: [...state.writing, doing], menu: null });
  try {
    const response = await call(url, { body });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await response.blob());
    link.download = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1] ?? name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    for (const warning of warningsOf(response)) toast(warning, "warning");
  } catch (error) {
    toast(asRefusal(error).message, "error", [{ label: "Try again", run: () => download(url, name, body) }]);
  }
  finish(doing);
}

/** @param {string} doing */
function finish(doing) {
  const index = state.writing.indexOf(doing);
  update({ writing: state.writing.filter((_, each) => each !== index) });
}
