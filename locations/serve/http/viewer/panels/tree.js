// The tree of locations, as an ARIA tree: one tab stop, and the arrow keys within it.

import { at } from "../state/api.js";
import { read } from "../state/cache.js";
import { hasMap, MAX_PAGE } from "../state/scene.js";
import { state, update } from "../state/store.js";
import { pending } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { kindOf, numbered } from "../ui/words.js";
import { h } from "../vendor/preact.js";

const ROWS = 100;

/**
 * @typedef {{id: number, parent: number, level: number, words: Child, act: () => void} & RowLook} Row
 * @typedef {{isOpen?: boolean, isSecret?: boolean}} RowLook
 */

/** @param {number} id @param {number} rows */
const setBranch = (id, rows) => update({ branches: { ...state.branches, [id]: rows } });

/** @param {Scene} scene @param {(place: Place) => unknown} choose */
export function tree(scene, choose) {
  const rows = rowsBelow(0, 1, scene, choose);
  const stop =
    rows.find(({ id }) => id === state.treeFocus) ?? rows.find(({ id }) => id === scene.place?.id) ?? rows[0];
  /** @param {Row} row */
  const item = (row) => {
    const { id, level, isOpen } = row;
    /** @param {Event} event */
    const flip = (event) => {
      event.stopPropagation();
      setBranch(id, isOpen ? 0 : ROWS);
    };
    const twisty = h(
      "span",
      { class: "twisty", onClick: isOpen === undefined ? undefined : flip },
      isOpen !== undefined && icon(isOpen ? "down" : "right"),
    );
    const aria = { "aria-level": level, "aria-expanded": isOpen, "aria-selected": id === scene.place?.id };
    const events = { onClick: row.act, onKeyDown: (/** @type {KeyboardEvent} */ event) => onKey(event, row, rows) };
    const look = { class: row.isSecret ? "secret" : "", style: { "--level": level } };
    return h(
      "div",
      { key: id, id: `row-${id}`, role: "treeitem", tabIndex: row === stop ? 0 : -1, ...aria, ...events, ...look },
      twisty,
      row.words,
    );
  };
  if (!rows.length) return pending(read("locations", { ...scene.audience, limit: MAX_PAGE }), "Reading the places…");
  return h("div", { id: "tree", key: "tree", role: "tree", "aria-label": "Places" }, rows.map(item));
}

/**
 * The rows of a location's children and of their open branches. The parent 0 stands for the roots.
 * @param {number} parent @param {number} level @param {Scene} scene @param {(place: Place) => unknown} choose
 * @returns {Row[]}
 */
function rowsBelow(parent, level, scene, choose) {
  const wanted = state.branches[parent] || ROWS;
  const isOnLine = (/** @type {Place} */ place) => scene.line.some(({ id }) => id === place.id);
  /** @type {Place[]} */
  const places = [];
  let after;
  do {
    const { data } = read(parent ? at(parent, "children") : "locations", { ...scene.audience, limit: MAX_PAGE, after });
    places.push(
      ...(data?.items ?? []).filter((/** @type {Place} */ each) => each.kind !== "junction" || isOnLine(each)),
    );
    after = data?.next;
  } while (after && places.length <= wanted);
  places.sort((a, b) => (a.number ?? Number.MAX_SAFE_INTEGER) - (b.number ?? Number.MAX_SAFE_INTEGER));
  const namesakes = Map.groupBy(places, numbered);
  const shown = places.filter((place, index) => index < wanted || isOnLine(place));
  /** @type {Row[]} */
  const rows = shown.flatMap((place) => {
    const { id } = place;
    const isOpen = id in state.branches ? state.branches[id] > 0 : isOnLine(place);
    const below = isOpen ? rowsBelow(id, level + 1, scene, choose) : [];
    const mayHold =
      below.length > 0 || (!isOpen && (hasMap(place) || Boolean(place.filled_at) || place.map_x === null));
    const note = namesakes.get(numbered(place))?.length === 1 ? kindOf(place) : place.slug;
    const words = [h("span", {}, numbered(place)), h("small", {}, note)];
    return [
      {
        id,
        parent,
        level,
        words,
        act: () => choose(place),
        isOpen: mayHold ? isOpen : undefined,
        isSecret: place.secret,
      },
      ...below,
    ];
  });
  const more = {
    id: -parent - 1,
    parent,
    level,
    words: h("em", {}, "Show more"),
    act: () => setBranch(parent, wanted + 2 * ROWS),
  };
  return shown.length < places.length ? [...rows, more] : rows;
}

/** @param {KeyboardEvent} event @param {Row} row @param {Row[]} rows */
function onKey(event, row, rows) {
  const index = rows.indexOf(row);
  /** @param {Row | undefined} goal */
  const focus = (goal) => {
    if (!goal) return;
    update({ treeFocus: goal.id });
    document.getElementById(`row-${goal.id}`)?.focus();
  };
  /** @type {Record<string, () => unknown>} */
  const moves = {
    ArrowDown: () => focus(rows[index + 1]),
    ArrowUp: () => focus(rows[index - 1]),
    Home: () => focus(rows[0]),
    End: () => focus(rows.at(-1)),
    ArrowRight: () => (row.isOpen === false ? setBranch(row.id, ROWS) : row.isOpen && focus(rows[index + 1])),
    ArrowLeft: () => (row.isOpen ? setBranch(row.id, 0) : focus(rows.find(({ id }) => id === row.parent))),
    Enter: row.act,
    " ": row.act,
  };
  const begins = (/** @type {Row} */ { id }) =>
    document.getElementById(`row-${id}`)?.textContent?.toLowerCase().startsWith(event.key.toLowerCase());
  const byLetter = /^[\p{L}\d]$/u.test(event.key) && (() => focus([...rows.slice(index + 1), ...rows].find(begins)));
  const move = moves[event.key] ?? byLetter;
  if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  move();
}
