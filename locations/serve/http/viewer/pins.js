// Pins, which the URL holds as the command line writes them: TILE@X,Y or TILE@X,Y,W,H or TILE@north.

import { button, byId, fill, h, svg } from "./dom.js";
import { change, currentView } from "./views.js";

export function parsePin(text) {
  const split = text.lastIndexOf("@");
  const [tile, place] = [text.slice(0, Math.max(split, 0)), text.slice(split + 1)];
  const [x, y, width = 1, height = 1] = place.split(",").map(Number);
  return { text, tile, place, x, y, width, height, hasCell: [x, y, width, height].every(Number.isInteger) };
}

const describePin = (pin) => `${pin.tile} at ${pin.place}`;

function removePin(text) {
  change({ pins: currentView().pins.filter((each) => each !== text) });
}

/** Pin a tile to a spot in place of whatever is pinned there. The same tile again takes the pin away. */
export function togglePin(tile, x, y) {
  const [text, { pins }] = [`${tile}@${x},${y}`, currentView()];
  const others = pins.filter((each) => parsePin(each).place !== `${x},${y}`);
  change({ pins: pins.includes(text) ? others : [...others, text] });
}

const isNamedBy = (pin, demand) =>
  demand?.kind === "pin" && demand.x === pin.x && demand.y === pin.y && [demand.tile].flat().join("|") === pin.tile;

/** Those of the pins that a refusal names. */
export function blamedPins(pins, error) {
  return pins.filter((pin) => error.details?.conflict?.some((demand) => isNamedBy(pin, demand)));
}

/** Buttons that settle a conflict: the change that the solver proposes, and the removal of a pin at fault. */
export function waysOut(blamed, error) {
  const removals = blamed.slice(0, 4).map((pin) => button(`Remove ${describePin(pin)}`, () => removePin(pin.text)));
  const { action, from, to } = error.details?.way_out ?? {};
  const old = to && blamed.find((pin) => isNamedBy(pin, from));
  if (!old) return removals;
  const place = [to.x, to.y, ...(to.width ? [to.width, to.height] : [])].join(",");
  const tile = [to.tile].flat().join("|");
  const label = action === "move" ? `Move ${old.tile} to ${place}` : `Change ${old.tile} to ${tile}`;
  const apply = () => change({ pins: currentView().pins.map((text) => (text === old.text ? `${tile}@${place}` : text)) });
  return [button(label, apply, { class: "primary" }), ...removals];
}

/** The tiles to choose from, and the list of pins. */
export class Palette {
  #tiles = [];

  get chosen() {
    return byId("palette").querySelector(":checked")?.value;
  }

  /** The colour in the middle of a tile. */
  colorOf(name) {
    const rows = this.#colorsOf(name);
    return rows[rows.length >> 1][rows.length >> 1];
  }

  #colorsOf(name) {
    const { colors = [[null]] } = this.#tiles.find((tile) => [tile.name, tile.base].includes(name)) ?? {};
    return colors.map((row) => row.map((color) => color ?? "#8a8f98"));
  }

  offer(tiles) {
    if (tiles === this.#tiles) return;
    this.#tiles = tiles;
    // The solver turns a pinned tile whichever way fits.
    const names = [...new Set(tiles.map((tile) => tile.base))];
    const chosen = names.includes("mountains") ? "mountains" : names[0];
    const choice = (name) => {
      const input = h("input", { type: "radio", name: "tile", value: name, checked: name === chosen });
      return h("label", {}, input, this.#swatch(name), name.replaceAll("_", " "));
    };
    byId("palette").hidden = !tiles.length;
    fill(byId("palette"), h("legend", {}, "Click the map to pin"), h("div", {}, names.map(choice)));
  }

  list(pins, blamed) {
    const row = (pin) => {
      const remove = button("×", () => removePin(pin.text), { class: "plain", "aria-label": `Remove ${describePin(pin)}` });
      const words = [this.#swatch(pin.tile), h("span", {}, pin.tile), h("small", {}, pin.place)];
      return h("li", { class: blamed.includes(pin) && "blamed" }, words, remove);
    };
    const clear = button("Clear", () => change({ pins: [] }), { class: "plain" });
    const hint = h("p", { class: "hint" }, "The map is solved again around each pin. Nothing is stored until you save.");
    fill(byId("pins"), pins.length ? [h("h2", {}, "Pins", clear), h("ul", {}, pins.map(row))] : hint);
  }

  #swatch(name) {
    const rows = this.#colorsOf(name);
    const cells = rows.map((row, y) => row.map((color, x) => svg("rect", { x, y, width: 1, height: 1, fill: color })));
    return svg("svg", { class: "swatch", viewBox: `0 0 ${rows.length} ${rows.length}`, "aria-hidden": "true" }, cells);
  }
}
