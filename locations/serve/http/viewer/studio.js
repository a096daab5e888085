// The view of a world that is not stored: a generator, a seed and pins.

import { call, get, post } from "./api.js";
import { inStyle, showCrumbs, showDownloads, showStyles } from "./bar.js";
import { byId, fill, h } from "./dom.js";
import { showProblem, showTip, showWork } from "./messages.js";
import { Palette, blamedPins, parsePin, togglePin, waysOut } from "./pins.js";
import { change, currentView, go, urlOf } from "./views.js";

const DEFAULT_GENERATOR = "world";
const DEFAULT_SEED = "7";

export const randomSeed = () => Math.floor(Math.random() * 1_000_000);

function orderOf({ generator, seed, size, pins }) {
  seed ??= DEFAULT_SEED;
  return {
    generator: generator ?? DEFAULT_GENERATOR,
    // Anything else goes as it was typed, for the server to explain, and not rounded to another seed.
    seed: /^\d+$/.test(seed) && Number.isSafeInteger(Number(seed)) ? Number(seed) : seed,
    options: { ...(size && { size }), ...(pins.length && { pins }) },
  };
}

export class Studio {
  #stage;
  #palette = new Palette();
  #generators = null;
  #tilesets = new Map();
  #subject = null;

  constructor(stage) {
    this.#stage = stage;
    const typed = () => change({ seed: byId("seed").value.trim() || DEFAULT_SEED, size: byId("size").value.trim() });
    byId("seed").onchange = byId("size").onchange = typed;
    byId("recipe").onsubmit = (event) => event.preventDefault();
    byId("reroll").onclick = () => change({ seed: randomSeed() });
    byId("generator").onchange = () => this.#switchGenerator(byId("generator").value);
    byId("saving").onsubmit = (event) => {
      event.preventDefault();
      this.#save();
    };
  }

  /** Forget the map on the stage, which another view is about to use. */
  leave() {
    this.#subject = null;
  }

  async show(view) {
    const [order, pins] = [orderOf(view), view.pins.map(parsePin)];
    Object.assign(this.#stage, { onTap: (event) => this.#pin(event), onHover: (event) => this.#aim(event) });
    await this.#showRecipe(order, view);
    this.#showPins(pins, []);
    showWork(pins.length ? "Solving around the pins…" : "Making the map…");
    byId("save").disabled = true;
    try {
      await this.#draw(order, view);
      this.#showPins(pins, []);
      byId("save").disabled = false;
    } catch (error) {
      await this.#explain(error, view, pins);
    }
  }

  async #showRecipe(order, view) {
    this.#generators ??= (await get("generators")).items.filter((each) => !each.error);
    const group = (label, members) => h("optgroup", { label }, members.map(({ name }) => h("option", {}, name)));
    const [worlds, sites] = [true, false].map((is) => this.#generators.filter(({ kind }) => (kind === "world") === is));
    fill(byId("generator"), group("Worlds", worlds), group("Sites", sites)).value = order.generator;
    byId("generator-summary").textContent = this.#generator(order.generator)?.summary ?? "";
    byId("seed").value = order.seed;
    byId("size").value = view.size ?? "";
  }

  #generator(name) {
    return this.#generators.find((each) => each.name === name);
  }

  /** Pins and sizes carry over between worlds, which share their tiles, and not to other kinds of map. */
  #switchGenerator(generator) {
    const alike = this.#generator(generator).kind === this.#generator(orderOf(currentView()).generator)?.kind;
    change({ generator, ...(!alike && { pins: [], size: null }) });
  }

  async #draw(order, view) {
    const drawing = await inStyle(view.style, (style) => post("preview/drawing", order, { style }));
    const { width, height, cells_per_tile: cells, tileset } = drawing.grid;
    this.#subject = subjectOf(view);
    this.#stage.show(drawing, this.#subject);
    byId("size").placeholder = cells ? `${Math.floor(width / cells)}x${Math.floor(height / cells)}` : "";
    byId("world-name").placeholder = drawing.title;
    showCrumbs([{ name: drawing.title }]);
    showStyles(drawing);
    showDownloads(
      ["png", "svg"].map((format) => ({
        label: `Picture (${format.toUpperCase()})`,
        name: `${order.generator}-${order.seed}.${format}`,
        fetch: () => call("preview/picture", { style: drawing.style, format }, order),
      })),
    );
    this.#palette.offer(await this.#tilesOf(tileset));
  }

  async #tilesOf(name) {
    if (!name) return [];
    if (!this.#tilesets.has(name)) {
      // A plugin's own tile set is not in the catalog. Its map is shown all the same, with nothing to pin.
      const { tiles } = await get(`tilesets/${encodeURIComponent(name)}`).catch(() => ({ tiles: [] }));
      this.#tilesets.set(name, tiles);
    }
    return this.#tilesets.get(name);
  }

  /** Keep a map on show, so that the pins at fault can be seen on it. */
  async #explain(error, view, pins) {
    if (this.#subject !== subjectOf(view) && pins.length) {
      await this.#draw(orderOf({ ...view, pins: [] }), view).catch(() => {});
    }
    if (this.#subject !== subjectOf(view)) {
      this.leave();
      this.#stage.showBlank();
      showCrumbs([]);
      showStyles(null);
    }
    showDownloads([]);
    const blamed = blamedPins(pins, error);
    this.#showPins(pins, blamed);
    showProblem(error.message, waysOut(blamed, error));
  }

  #showPins(pins, blamed) {
    this.#palette.list(pins, blamed);
    if (!this.#subject) return;
    const mark = (pin) => ({
      rects: [this.#cellsOf(pin)],
      color: this.#palette.colorOf(pin.tile),
      class: blamed.includes(pin) ? "pin blamed" : "pin",
    });
    this.#stage.mark("pins", pins.filter((pin) => pin.hasCell).map(mark));
  }

  #cellsOf({ x, y, width = 1, height = 1 }) {
    return [x, y, width, height].map((tiles) => tiles * this.#stage.drawing.grid.cells_per_tile);
  }

  #tileAt(event) {
    const cell = event && this.#subject && this.#palette.chosen && this.#stage.cellAt(event);
    const [x, y] = cell ? cell.map((each) => Math.floor(each / this.#stage.drawing.grid.cells_per_tile)) : [];
    return cell && { x, y };
  }

  #aim(event) {
    const tile = this.#tileAt(event);
    const verb = tile && currentView().pins.includes(`${this.#palette.chosen}@${tile.x},${tile.y}`) ? "Unpin" : "Pin";
    byId("stage").dataset.over = tile ? "tile" : "";
    this.#stage.mark("hover", [tile && { rects: [this.#cellsOf(tile)], class: "aim" }]);
    showTip(event, tile && `${verb} ${this.#palette.chosen}`, tile && `${tile.x},${tile.y}`);
  }

  #pin(event) {
    const tile = this.#tileAt(event);
    if (tile) togglePin(this.#palette.chosen, tile.x, tile.y);
  }

  async #save() {
    const view = currentView();
    byId("save").disabled = true;
    showWork("Saving…");
    try {
      const saved = await post("generate", { ...orderOf(view), name: byId("world-name").value.trim() || null });
      byId("world-name").value = "";
      go(urlOf({ location: saved.id, style: view.style }));
    } catch (error) {
      showWork(null);
      showProblem(error.message);
      byId("save").disabled = false;
    }
  }
}

const subjectOf = (view) => JSON.stringify([orderOf(view).generator, orderOf(view).seed, view.size]);
