// The map of a stored place with the controls that float over it, or the reason why there is none.

import { holderOf } from "../map/route_marks.js";
import { Stage } from "../map/stage.js";
import { at } from "../state/api.js";
import { orPrevious, read, refresh } from "../state/cache.js";
import { hasMap, MAX_PAGE } from "../state/scene.js";
import { state } from "../state/store.js";
import { urlOf, urlOfPlace, urlWith } from "../state/view.js";
import { button, row } from "../ui/controls.js";
import { h } from "../vendor/preact.js";
import { appearanceMenu, exportMenu } from "./map_menus.js";
import { newWorldLink } from "./studio.js";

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
      exportMenu(scene, drawing, tab.pictured),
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

/**
 * The message that is shown when there is no map, with the ways to go on.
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
