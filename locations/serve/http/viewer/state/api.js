// Calls the HTTP API, at a path relative to the page, so that a proxy may put both under any prefix.

import { state } from "./store.js";

export const ACTOR_KEY = "locations-actor";
const UNREACHABLE = { code: "unreachable", message: "The server does not answer. Is it still running?" };

/** An error from the server. The code `unreachable` means that it did not answer. */
export class Refused extends Error {
  /** @param {{code: string, message: string, details?: Json}} error */
  constructor({ code, message, details = {} }) {
    super(message);
    this.code = code;
    this.details = details;
  }

  /** Whether the same request may succeed later. */
  get isTemporary() {
    return ["unreachable", "busy", "database_error"].includes(this.code);
  }
}

/**
 * Anything that was thrown, as a refusal. An answer that breaks off counts as none.
 * @param {unknown} error
 */
export const asRefusal = (error) => (error instanceof Refused ? error : new Refused(UNREACHABLE));

/**
 * The path of a location, or of a part of it.
 * @param {string | number} ref
 */
export const at = (ref, part = "") => `locations/${encodeURIComponent(ref)}${part && `/${part}`}`;

/**
 * A list repeats its parameter, and empty values are left out.
 * @param {string} path @param {Query} query
 */
export function urlFor(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([key, value]) => [value].flat().map((each) => ({ key, each })));
  const given = pairs.filter(({ each }) => each || each === 0).map(({ key, each }) => [key, String(each)]);
  return `api/v1/${path}?${new URLSearchParams(given)}`;
}

let onUnauthorized = () => {};

/** @param {() => void} listener */
export function whenUnauthorized(listener) {
  onUnauthorized = listener;
}

/**
 * A successful response. Anything else is thrown as `Refused`.
 * @param {string} url
 * @param {{method?: string, body?: Json | Blob, headers?: Record<string, string>, signal?: AbortSignal}} request
 */
export async function call(url, { body, method = body ? "POST" : "GET", headers = {}, signal } = {}) {
  const [token, actor, isJson] = [state.token, localStorage.getItem(ACTOR_KEY), body && !(body instanceof Blob)];
  const response = await fetch(url, {
    method,
    signal,
    cache: "no-store",
    body: body instanceof Blob ? body : JSON.stringify(body),
    headers: {
      ...headers,
      ...(isJson && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(actor && { "Locations-Actor": encodeURIComponent(actor) }),
    },
  }).catch((error) => Promise.reject(asRefusal(error)));
  if (response.ok || response.status === 304) return response;
  if (response.status === 401 && token === state.token) onUnauthorized();
  const { error } = await response.json().catch(() => ({}));
  const foreign = { code: "unknown", message: `The server answered ${response.status}.` };
  throw new Refused(error ?? (response.status >= 502 ? UNREACHABLE : foreign));
}

/** @param {Response} response @returns {string[]} */
export const warningsOf = (response) => JSON.parse(response.headers.get("Locations-Warnings") ?? "[]");
