// The answers to reads. Each is filed under its own request, which names its audience. So an answer that
// arrives for an older state is never shown for a newer one, and going back needs no request.

import { asRefusal, call, urlFor, warningsOf } from "./api.js";
import { toast, update } from "./store.js";

const MAX_CHARACTERS = 40e6;

/**
 * @typedef {{body?: Json, fixed?: boolean, lane?: string}} ReadOptions
 *   No change to the tree outdates a `fixed` answer. Requests of one `lane` run one at a time, and those that
 *   are no longer wanted when their turn comes are never sent.
 * @typedef {Resource<any> & ReadOptions & {epoch: number, text: string, etag?: string | null}} Entry
 */

/** The least recently read comes first. @type {Map<string, Entry>} */
const entries = new Map();
/** The entries that the page now shows. @type {Set<Entry>} */
const used = new Set();
/** @type {Set<string>} */
const busyLanes = new Set();
/** @type {Map<string, {subject: string, data: any}>} */
const held = new Map();
/** @type {(() => void)[]} */
let waiting = [];
let epoch = 0;

/**
 * What is known of a request, which is sent if it has no current answer.
 * @param {string} path @param {Query} query @param {ReadOptions} options @returns {Resource<any>}
 */
export function read(path, query = {}, options = {}) {
  const url = urlFor(path, query);
  const key = url + (options.body ? JSON.stringify(options.body) : "");
  const entry = entries.get(key) ?? { ...options, loading: false, epoch: -1, text: "" };
  entries.delete(key);
  entries.set(key, entry);
  used.add(entry);
  if (isOutdated(entry) && !entry.loading && !(entry.lane && busyLanes.has(entry.lane))) load(entry, url);
  return { data: entry.data, error: entry.error, loading: entry.loading || isOutdated(entry) };
}

/**
 * The items of a listing, or none until they arrive.
 * @param {string} path @param {Query} query @returns {any[]}
 */
export const itemsOf = (path, query = {}) => read(path, query).data?.items ?? [];

/** @param {Entry} entry */
const isOutdated = (entry) => (entry.fixed && entry.data ? false : entry.epoch < epoch);

/** @param {Entry} entry @param {string} url */
async function load(entry, url) {
  const { body, lane, etag } = entry;
  Object.assign(entry, { loading: true, epoch });
  if (lane) busyLanes.add(lane);
  try {
    const response = await call(url, { body, headers: etag ? { "If-None-Match": etag } : {} });
    const text = response.status === 304 ? entry.text : await response.text();
    // An unchanged answer stays the same object, so that its picture is not built again.
    if (text !== entry.text) Object.assign(entry, { data: JSON.parse(text), text, etag: response.headers.get("ETag") });
    entry.error = undefined;
    if (used.has(entry)) for (const warning of warningsOf(response)) toast(warning, "warning");
  } catch (error) {
    const refusal = asRefusal(error);
    if (!refusal.isTemporary) Object.assign(entry, { data: undefined, text: "", etag: null });
    entry.error = refusal;
  }
  entry.loading = false;
  if (lane) busyLanes.delete(lane);
  update();
}

/**
 * The resource's data. While that is on its way, the last data of the same slot and subject stands in for it.
 * @template T @param {string} slot @param {string} subject @param {Resource<T>} resource @returns {T | undefined}
 */
export function orPrevious(slot, subject, { data, error }) {
  if (data || error || held.get(slot)?.subject !== subject) held.set(slot, { subject, data });
  return held.get(slot)?.data;
}

/**
 * Render the page and record which answers it reads. Returns whether any of them is still loading.
 * @param {() => void} draw
 */
export function tracking(draw) {
  used.clear();
  draw();
  let size = 0;
  for (const [key, entry] of [...entries].reverse()) {
    size += entry.text.length + 1000;
    const deservesRetry = entry.error && !["invalid_input", "forbidden"].includes(entry.error.code);
    if (!used.has(entry) && (size > MAX_CHARACTERS || deservesRetry)) entries.delete(key);
  }
  const isLoading = [...used].some((entry) => entry.loading || isOutdated(entry));
  if (!isLoading) {
    for (const resolve of waiting) resolve();
    waiting = [];
  }
  return isLoading;
}

/**
 * Read again all that is on show, and the rest when it is next wanted. Resolves once the page is current.
 * Answers for players that are not on show are dropped, since they may hold what has just been made secret.
 * @returns {Promise<void>}
 */
export function refresh() {
  epoch++;
  const isMaster = entries.get(urlFor("session"))?.data?.role === "game_master";
  for (const [key, entry] of entries) {
    if (!used.has(entry) && !entry.fixed && (!isMaster || /[?&](players|party)=/.test(key))) entries.delete(key);
  }
  if (![...held.values()].some(({ data }) => [...used].some((entry) => entry.data === data))) held.clear();
  update();
  return new Promise((resolve) => waiting.push(resolve));
}

export function forgetAll() {
  for (const store of [entries, used, held]) store.clear();
}
