// The studio: a map that is not stored, made from the generator, seed, options and pins in the URL.

import { Stage } from "../map/stage.js";
import { urlFor } from "../state/api.js";
import { orPrevious, read, refresh } from "../state/cache.js";
import { generators } from "../state/scene.js";
import { state } from "../state/store.js";
import { change, go, urlOf, urlWith } from "../state/view.js";
import { download, write } from "../state/writes.js";
import { button, field, folded, hint, problem, select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { optionsForm } from "../ui/options_form.js";
import { h } from "../vendor/preact.js";
import { randomSeed, seedOf } from "./making.js";
import { floorLinks, inStyle } from "./map_area.js";
import { appearanceMenu, downloadMenu } from "./map_menus.js";
import { pinning } from "./pins.js";

const [DEFAULT_GENERATOR, DEFAULT_SEED] = ["world", "7"];
const firstSeed = randomSeed();

export const newWorldLink = (look = "") =>
  h("a", { class: `button ${look}`, href: urlOf({ seed: firstSeed }) }, icon("plus"), "New world");

/** The options other than size and pins. @returns {Json} */
function optionsInUrl() {
  try {
    return { ...JSON.parse(state.view.options) };
  } catch {
    return {};
  }
}

/** The body of a request for the map in the URL. */
function currentOrder({ pins = state.view.pins, options = optionsInUrl() } = {}) {
  const { generator, seed, size, name } = state.view;
  return {
    generator: generator || DEFAULT_GENERATOR,
    seed: seedOf(seed || DEFAULT_SEED),
    name: name || undefined,
    options: { ...options, ...(size && { size }), ...(pins.length > 0 && { pins }) },
  };
}

/** @param {Json} body @returns {Resource<Drawing>} */
const preview = (body) =>
  inStyle((style) =>
    read("preview/drawing", { style, level: state.view.level }, { body, fixed: true, lane: "preview" }),
  );

/** @param {Scene} scene */
export function studio(scene) {
  const [order, { view }] = [currentOrder(), state];
  const wanted = preview(order);
  // A refusal leaves a map on show, so that the pins at fault can be seen on it.
  const shown =
    wanted.error && wanted.error.code !== "unreachable" ? preview(currentOrder({ pins: [], options: {} })) : wanted;
  const drawing = orPrevious("studio", order.generator, shown);
  const pins = pinning(drawing, wanted.error);
  const refusal = wanted.error && problem(wanted.error.message, pins.waysOut, otherWaysOut(wanted.error));
  const save = () =>
    write("Saving the map…", "generate", { body: { ...currentOrder(), under: scene.session.world_id }, done: saved });
  const setOptions = (/** @type {Json} */ values) => change({ options: JSON.stringify(values).replace(/^{}$/, "") });
  const panel = [
    h(
      "div",
      { class: "stack", key: "studio" },
      refusal,
      recipe(order, drawing),
      pins.panel,
      folded("All options", optionsForm(order.generator, optionsInUrl(), setOptions, ["size", "pins"])),
    ),
    h(
      "footer",
      { class: "row ends" },
      field("name", "Name", view.name, (name) => change({ name }), { placeholder: drawing?.title, maxLength: 200 }),
      button("Save", () => state.writing.length || save(), { id: "save", class: "primary" }),
    ),
  ];
  const levels = (drawing?.levels ?? []).map((name, index) => ({
    name,
    url: urlWith({ level: index || null }),
    isShown: index === Number(view.level),
  }));
  /** @param {string} format */
  function savePicture(format) {
    const url = urlFor("preview/picture", { format, style: drawing?.style, level: view.level });
    download(url, `${order.generator}-${order.seed}.${format}`, order);
  }
  const map = drawing && [
    h(Stage, {
      key: "stage",
      drawing,
      subject: JSON.stringify([order.generator, drawing.grid]),
      tool: pins.tool,
      marks: pins.marks,
    }),
    h("div", { id: "corner", class: "floating" }, appearanceMenu(drawing, true, false), downloadMenu(savePicture)),
    floorLinks(levels),
  ];
  return {
    title: view.name || drawing?.title || "New map",
    panel,
    map,
    doing: shown.loading ? (view.pins.length ? "Solving around the pins…" : "Making the map…") : undefined,
  };
}

/** @param {Place} place */
function saved(place) {
  go(urlOf({ location: place.id, style: state.view.style }));
  return `Saved ${place.name}. Its address is ${place.address}.`;
}

/** @param {Refused} error */
function otherWaysOut({ code }) {
  const { options, size, level } = state.view;
  return [
    level && button("Show the first level", () => change({ level: null })),
    (options || size) && button("Reset the options", () => change({ options: null, size: null })),
    ["unreachable", "busy"].includes(code)
      ? button("Try again", refresh)
      : button("Try another seed", () => change({ seed: randomSeed() })),
  ];
}

/** @param {{generator: string}} order @param {Drawing} [drawing] */
function recipe({ generator }, drawing) {
  const named = (/** @type {string} */ name) => generators().find((each) => each.name === name);
  /**
   * Pins and sizes carry over between worlds, which share their tiles, and not to other kinds of map.
   * @param {string} name
   */
  const choose = (name) =>
    change({
      generator: name,
      options: null,
      level: null,
      ...(named(name)?.kind !== named(generator)?.kind && { pins: [], size: null }),
    });
  const names = generators()
    .toSorted((a, b) => Number(b.kind === "world") - Number(a.kind === "world"))
    .map(({ name }) => name);
  const { width = 0, height = 0, cells_per_tile: cells } = drawing?.grid ?? {};
  return [
    h("h2", {}, "New map"),
    hint("Nothing is stored until you save."),
    select("Generator", generator, names, choose, named(generator)?.summary),
    h(
      "div",
      { class: "row ends" },
      field("seed", "Seed", state.view.seed || DEFAULT_SEED, (seed) => change({ seed: seed || DEFAULT_SEED }), {
        inputMode: "numeric",
      }),
      field("size", "Size in tiles", state.view.size, (size) => change({ size }), {
        placeholder: cells ? `${Math.floor(width / cells)}x${Math.floor(height / cells)}` : "",
      }),
      button([icon("dice"), "Roll"], () => change({ seed: randomSeed() }), { title: "Try a random seed" }),
    ),
  ];
}
