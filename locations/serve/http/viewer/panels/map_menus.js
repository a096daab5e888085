// The menus in the map's corner: style and layers, and downloads.

import { at, urlFor } from "../state/api.js";
import { state } from "../state/store.js";
import { change } from "../state/view.js";
import { download } from "../state/writes.js";
import { button, chip, chips, menu, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { listed, titled } from "../ui/words.js";
import { h } from "../vendor/preact.js";

const SITE_LAYERS = ["labels", "key", "grid", "ornaments"];
const WORLD_LAYERS = ["borders", "roads", ...SITE_LAYERS];
const EXPORTS = {
  world: [
    ["geojson", "GeoJSON"],
    ["tiled", "Tiled"],
  ],
  site: [
    ["uvtt", "Virtual tabletop (UVTT)"],
    ["tiled", "Tiled"],
  ],
};

/** @param {Drawing} drawing @param {boolean} isMaster @param {boolean} hasLayers */
export function appearanceMenu({ styles, style, location }, isMaster, hasLayers) {
  const hidden = listed(state.view.hide);
  /** @param {string} name */
  const layer = (name) =>
    toggle(titled(name), !hidden.includes(name), (on) =>
      change({ hide: (on ? hidden.filter((each) => each !== name) : [...hidden, name]).join() }, { replace: true }),
    );
  // The solver's grid can give secrets away, so players are refused it.
  const offered = styles.filter((each) => isMaster || each !== "tiles");
  return menu("Style and layers", [icon("layers"), h("span", {}, "Style")], () => [
    chips(
      "Style",
      offered.map((each) => chip(titled(each), each === style, () => change({ style: each }))),
    ),
    hasLayers &&
      h(
        "div",
        { class: "fields" },
        (location.representation_type === "world_map" ? WORLD_LAYERS : SITE_LAYERS).map(layer),
      ),
  ]);
}

/** @param {string} label @param {() => unknown} save */
const entry = (label, save) => button(label, save, { class: "plain entry" });

/**
 * The entries for a picture in each format, followed by any others.
 * @param {(format: string) => unknown} savePicture @param {Child[]} others
 */
export const downloadMenu = (savePicture, ...others) =>
  menu("Download", icon("download"), () => [
    ["png", "svg"].map((format) => entry(`Picture (${format.toUpperCase()})`, () => savePicture(format))),
    others,
  ]);

/**
 * The download menu of a stored map, with its exports.
 * @param {Scene} scene @param {Drawing} drawing @param {Query} [route]
 */
export function exportMenu({ audience, isMaster, place }, { location, style }, route) {
  /** @param {Place} of @param {string} part @param {Query} query */
  const save = (of, part, query) =>
    download(urlFor(at(of.id, part), { ...audience, ...query }), `${of.slug}.${query.format ?? "json"}`);
  const formats = EXPORTS[location.representation_type === "world_map" ? "world" : "site"];
  return downloadMenu(
    (format) => save(location, "picture", { ...route, format, style, hide: state.view.hide }),
    formats.map(([format, label]) => entry(label, () => save(location, "export", { format }))),
    entry("Key (Markdown)", () => save(place ?? location, "export", { format: "markdown" })),
    entry("Booklet to print (PDF)", () => save(place ?? location, "export", { format: "pdf" })),
    isMaster && entry("Everything in it (dump)", () => save(place ?? location, "dump", {})),
  );
}
