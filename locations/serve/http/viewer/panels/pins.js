// Pins, which the URL holds as the command line writes them: TILE@X,Y or TILE@X,Y,W,H or TILE@north.

import { clamp } from "../map/camera.js";
import { read } from "../state/cache.js";
import { state, update } from "../state/store.js";
import { change } from "../state/view.js";
import { button, chip, chips, field, hint, iconButton, section } from "../ui/controls.js";
import { titled } from "../ui/words.js";
import { h } from "../vendor/preact.js";

/** @typedef {{text: string, tile: string, where: string, rect: Rect | null}} Pin */

/**
 * A compass word means the tile halfway from the centre to that edge.
 * @param {string} text @param {Cell} size The map's, in tiles. @returns {Pin}
 */
function parsePin(text, [columns, rows]) {
  const split = text.lastIndexOf("@");
  const [tile, where] = [text.slice(0, Math.max(split, 0)), text.slice(split + 1)];
  const [x, y, width = 1, height = 1] = where.split(",").map(Number);
  if ([x, y, width, height].every(Number.isInteger)) return { text, tile, where, rect: [x, y, width, height] };
  const [, vertical, horizontal] =
    where.replace(/[\s_-]/g, "").match(/^(?:cent(?:re|er)|(n|s)?(?:orth|outh)?(e|w)?(?:ast|est)?)$/i) ?? [];
  /** @param {number} length @param {string | undefined} letter */
  const along = (length, letter) => Math.floor((length * (!letter ? 2 : /[nw]/i.test(letter) ? 1 : 3)) / 4);
  const isWord = vertical || horizontal || /^cent/i.test(where);
  return { text, tile, where, rect: isWord ? [along(columns, horizontal), along(rows, vertical), 1, 1] : null };
}

/** @param {Tile} [tile] */
function drawTile(tile) {
  const rows = tile?.colors ?? [[null]];
  const cells = rows.map((row, y) =>
    row.map((fill, x) => h("rect", { x, y, width: 1, height: 1, fill: fill ?? "gray" })),
  );
  return h("svg", { class: "swatch", viewBox: `0 0 ${rows.length} ${rows.length}`, "aria-hidden": "true" }, cells);
}

/** @param {Pin} pin */
const inWords = ({ tile, where }) => `${tile} at ${where}`;

/** @param {Pin} pin @param {string} [replacement] */
const replacePin = (pin, replacement) =>
  change({ pins: state.view.pins.flatMap((text) => (text === pin.text ? (replacement ?? []) : text)) });

/** @param {Pin} pin @param {Json | undefined} demand */
const isNamedBy = ({ tile, rect }, demand) =>
  demand?.kind === "pin" && demand.x === rect?.[0] && demand.y === rect?.[1] && [demand.tile].flat().join("|") === tile;

/**
 * The pins that a refusal names, in its details or else in its words.
 * @param {Pin[]} pins @param {Refused} error
 */
function blame(pins, { details, message }) {
  const tests = [
    (/** @type {Pin} */ pin) => details.conflict?.some((/** @type {Json} */ demand) => isNamedBy(pin, demand)),
    (/** @type {Pin} */ { rect, where }) =>
      new RegExp(`\\b${rect?.slice(0, 2)}\\b`).test(message) || message.includes(`'${where}'`),
    (/** @type {Pin} */ { tile }) => message.includes(tile),
    () => /\bpins?\b/i.test(message),
  ];
  return tests.map((test) => pins.filter(test)).find((some) => some.length) ?? [];
}

/**
 * The change that the solver proposes, and the removal of each pin at fault.
 * @param {Pin[]} blamed @param {Refused} error
 */
function waysOut(blamed, error) {
  const removals = blamed.slice(0, 4).map((pin) => button(`Remove ${inWords(pin)}`, () => replacePin(pin)));
  const { action, from, to } = error.details.way_out ?? {};
  const old = to && blamed.find((pin) => isNamedBy(pin, from));
  if (!old) return removals;
  const [tile, where] = [[to.tile].flat().join("|"), [to.x, to.y, ...(to.width ? [to.width, to.height] : [])].join()];
  const label = action === "move" ? `Move ${old.tile} to ${where}` : `Change ${old.tile} to ${tile}`;
  return [button(label, () => replacePin(old, `${tile}@${where}`), { class: "primary" }), ...removals];
}

/**
 * The studio's palette and list of pins, their marks, and the tool that sets them.
 * @param {Drawing | undefined} drawing @param {Refused} [error]
 */
export function pinning(drawing, error) {
  const { width = 0, height = 0, cells_per_tile, tileset } = drawing?.grid ?? {};
  const cells = cells_per_tile ?? 1;
  const pins = state.view.pins.map((text) => parsePin(text, [Math.floor(width / cells), Math.floor(height / cells)]));
  const blamed = error ? blame(pins, error) : [];
  // A plugin's own tile set is not in the catalog. Its map is shown all the same, with nothing to pin.
  /** @type {Tile[]} */
  const tiles = (tileset && read(`tilesets/${encodeURIComponent(tileset)}`, {}, { fixed: true }).data?.tiles) || [];
  const names = [...new Set(tiles.map(({ base }) => base))];
  const chosen = [state.tile, "mountains"].find((name) => name && names.includes(name)) ?? names[0];
  /** @param {string} name */
  const swatchOf = (name) => drawTile(tiles.find((tile) => [tile.name, tile.base].includes(name)));
  /**
   * The same tile again takes the pin away.
   * @param {string} where
   */
  function flip(where) {
    const [text, others] = [`${chosen}@${where}`, pins.filter((pin) => pin.where !== where).map((pin) => pin.text)];
    change({ pins: state.view.pins.includes(text) ? others : [...others, text] });
  }
  /**
   * A pin that lies off the map is marked at its edge.
   * @param {Rect} rect @returns {Rect}
   */
  const inCells = ([x, y, across, down]) => [
    clamp(x * cells, 0, width - cells),
    clamp(y * cells, 0, height - cells),
    across * cells,
    down * cells,
  ];
  const tileAt = (/** @type {Cell} */ cell) => /** @type {Cell} */ (cell.map((each) => Math.floor(each / cells)));
  /** @type {Tool} */
  const tool = {
    tap: ({ cell }) => chosen && cell && flip(String(tileAt(cell))),
    hover({ cell }) {
      if (!chosen || !cell) return null;
      const verb = state.view.pins.includes(`${chosen}@${tileAt(cell)}`) ? "Unpin" : "Pin";
      return {
        words: [`${verb} ${chosen}`, String(tileAt(cell))],
        marks: [{ look: "hover", rects: [inCells([...tileAt(cell), 1, 1])] }],
      };
    },
  };
  /** @param {Pin} pin */
  const entry = (pin) =>
    h(
      "li",
      { class: blamed.includes(pin) ? "blamed" : "" },
      swatchOf(pin.tile),
      h("span", {}, inWords(pin)),
      iconButton("close", `Remove ${inWords(pin)}`, () => replacePin(pin)),
    );
  const panel = section(
    "Pins",
    chosen && [
      hint("Choose a tile and click the map. The map is solved again around each pin."),
      chips(
        "Tile",
        names.map((name) => chip([swatchOf(name), titled(name)], name === chosen, () => update({ tile: name }))),
      ),
      field("pin", `Or pin ${chosen} at`, "", (where) => where && flip(where.replace(/\s*,\s*/g, ",")), {
        placeholder: "12,8 or north",
      }),
    ],
    pins.length > 0 && h("ul", { id: "pins", class: "list" }, pins.map(entry)),
    pins.length > 1 && button("Remove all pins", () => change({ pins: [] })),
  );
  const marks = pins.flatMap((pin) =>
    pin.rect ? [{ look: blamed.includes(pin) ? "pin blamed" : "pin", rects: [inCells(pin.rect)] }] : [],
  );
  return { panel: (chosen || pins.length > 0) && panel, tool, marks, waysOut: error && waysOut(blamed, error) };
}
