// The map of a stored place with the controls that float over it, or the reason why there is none.

import { holderOf } from "../map/route_marks.js";
import { Stage } from "../map/stage.js";
import { at, urlFor } from "../state/api.js";
import { orPrevious, read, refresh } from "../state/cache.js";
import { hasMap, MAX_PAGE } from "../state/scene.js";
import { state } from "../state/store.js";
import { change, urlOf, urlOfPlace, urlWith } from "../state/view.js";
import { download } from "../state/writes.js";
import { button, chip, chips, menu, row, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { listed, titled } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import { newWorldLink } from "./studio.js";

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

/**
 * A drawing in the style that the URL names, or in the map's default where it has no such style.
 * @param {(style: string) => Resource<Drawing>} readIn
 */
export function inStyle(readIn) {
  const { style } = state.view;
  const chosen = readIn(style);
  return style && ["invalid_input", "forbidden"].includes(chosen.error?.code ?? "") ? readIn("") : chosen;
}

/** @param {Scene} scene @returns {Resource<Drawing> & {drawing?: Drawing, subject: string}} */
export function drawingOf({ mapped, audience }) {
  const subject = JSON.stringify([mapped?.id, audience]);
  if (!mapped) return { subject, loading: false };
  const resource = inStyle((style) => read(at(mapped.id, "drawing"), { ...audience, style, hide: state.view.hide }));
  return { ...resource, subject, drawing: orPrevious("map", subject, resource) };
}

/** @param {Scene} scene @param {ReturnType<typeof drawingOf>} picture @param {Tab} tab */
export function storedMap(scene, { drawing, subject, data, error, loading }, tab) {
  const { place, mapped, audience } = scene;
  if (!drawing || !place)
    return { map: blank(scene, error), doing: mapped && loading ? `Drawing ${mapped.name}…` : undefined };
  const window = state.closeUp?.subject === subject && state.closeUp.window;
  const hide = [state.view.hide, "key,grid,ornaments"];
  const part =
    window &&
    read(
      at(drawing.location.id, "drawing"),
      { ...audience, style: drawing.style, hide, window: window.join() },
      { lane: "close-up" },
    );
  const closeUp = part
    ? orPrevious("close-up", [subject, drawing.style, hide].join(), {
        ...part,
        data: part.data && { drawing: part.data, window },
      })
    : undefined;
  const here = place.id === drawing.location.id ? undefined : holderOf(drawing, place);
  const focus = drawing.places.find(({ id }) => scene.tab === "edit" && String(id) === state.view.select) ?? here;
  const marks = [...state.strokes, ...(focus ? [{ look: "selected", place: focus }] : []), ...tab.marks];
  const isElsewhere = here && !hasMap(place) && !["room", "junction"].includes(place.kind);
  const notice =
    tab.prompt ??
    (isElsewhere &&
      `${place.name} has no map${place.needs_map ? " yet" : ""}. This is ${drawing.title}, where it lies.`);
  const floors = scene.floors.map((floor) => ({
    name: hasMap(floor) && floor.kind !== "level" ? "Ground Floor" : floor.name,
    url: urlOfPlace(floor),
    isShown: floor.id === mapped?.id,
  }));
  const map = [
    h(Stage, { key: "stage", drawing, subject, closeUp, tool: tab.tool, marks, focus }),
    h(
      "div",
      { id: "corner", class: "floating" },
      appearanceMenu(drawing, scene.isMaster, true),
      downloadMenu(scene, drawing, tab.pictured),
    ),
    floorLinks(floors),
    notice && h("p", { id: "notice", role: "status" }, notice),
  ];
  return {
    map,
    doing:
      !data && loading ? "Drawing the map…" : part && !part.data && part.loading ? "Drawing more detail…" : undefined,
  };
}

/** @param {{name: string, url: string, isShown: boolean}[]} floors */
export function floorLinks(floors) {
  const links = floors.map(({ name, url, isShown }) => h("a", { href: url, "aria-current": isShown }, name));
  return links.length > 1 && h("nav", { id: "floors", class: "floating", "aria-label": "Levels" }, links);
}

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

/** @param {Scene} scene @param {Drawing} drawing @param {Query} [route] */
function downloadMenu({ audience, isMaster, place }, { location, style }, route) {
  /** @param {string} label @param {Place} of @param {string} part @param {Query} query */
  const entry = (label, of, part, query) =>
    button(
      label,
      () => download(urlFor(at(of.id, part), { ...audience, ...query }), `${of.slug}.${query.format ?? "json"}`),
      { class: "plain entry" },
    );
  const formats = EXPORTS[location.representation_type === "world_map" ? "world" : "site"];
  return menu("Download", icon("download"), () => [
    ["png", "svg"].map((format) =>
      entry(`Picture (${format.toUpperCase()})`, location, "picture", {
        ...route,
        format,
        style,
        hide: state.view.hide,
      }),
    ),
    formats.map(([format, label]) => entry(label, location, "export", { format })),
    entry("Key (Markdown)", place ?? location, "export", { format: "markdown" }),
    entry("Booklet to print (PDF)", place ?? location, "export", { format: "pdf" }),
    isMaster && entry("Everything in it (dump)", place ?? location, "dump", {}),
  ]);
}

/**
 * What stands in place of a map.
 * @param {Scene} scene @param {Refused | undefined} failure
 */
function blank({ problem, place, mapped, isMaster, session, audience }, failure) {
  const { players, party, style, location } = state.view;
  /** @param {string} words @param {Child[]} waysOn */
  const say = (words, ...waysOn) =>
    h("div", { id: "blank" }, h("img", { src: "viewer/icon.svg", alt: "" }), h("p", {}, words), row(waysOn));
  const error = problem ?? failure;
  if (error) {
    const isUnknown = !isMaster && error.code === "not_found";
    const nearest = (error.details.nearest ?? []).map((/** @type {string} */ address) =>
      h("a", { class: "button", href: urlWith({ location: address }) }, address),
    );
    const unknown = session.role === "game_master" ? "They know of no such place." : "You know of no such place.";
    const home = h("a", { class: "button", href: urlOf({ players, party, style }) }, "Back to the start");
    return say(
      isUnknown ? unknown : error.message,
      nearest,
      error.code !== "not_found" && button("Try again", refresh),
      home,
    );
  }
  if (place) return say(mapped || state.writing.length ? "" : `${place.name} has no map.`);
  const roots = read("locations", { ...audience, limit: MAX_PAGE }).data?.items;
  if (location || !roots) return say("");
  return say(
    roots.length ? "Choose a place." : "No world is stored yet.",
    isMaster && !session.world_id && newWorldLink("primary"),
  );
}
