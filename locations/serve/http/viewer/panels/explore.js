// The Explore tab: the place on show, the search, the tree and routes. A click on the map enters a place.

import { terrainAt } from "../map/picture.js";
import { at } from "../state/api.js";
import { itemsOf, read } from "../state/cache.js";
import { state, update } from "../state/store.js";
import { change, go, urlOfPlace } from "../state/view.js";
import { button, hint, pending, row, textOf } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { dotted, kindOf, numbered } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import { openImport } from "./importing.js";
import { partyMarks } from "./play.js";
import { chooseEnd, isChoosing, routePlanner } from "./route.js";
import { newWorldLink } from "./studio.js";
import { tree } from "./tree.js";

const MAX_FOUND = 40;

/** @param {Scene} scene @param {Drawing} [drawing] @returns {Tab} */
export function exploreTab(scene, drawing) {
  const { place, isMaster, session } = scene;
  const planner = routePlanner(scene, drawing);
  const choose = (/** @type {Place} */ each) => (isChoosing() ? change(chooseEnd(each.id)) : go(urlOfPlace(each)));
  const makers =
    isMaster &&
    row(
      !session.world_id && newWorldLink(),
      button([icon("upload"), "Import"], () => openImport(session.world_id ? place : undefined)),
    );
  const panel = [
    planner.card,
    searchBox(scene, choose),
    !state.search.trim() && [place && about(place, !planner.card), makers, tree(scene, choose)],
  ];
  const tool = isChoosing() ? choosingTool(drawing, (ref) => change(chooseEnd(ref))) : enteringTool(scene, drawing);
  return {
    panel,
    tool,
    marks: [...planner.marks, ...partyMarks(scene, drawing)],
    prompt: planner.prompt,
    pictured: planner.pictured,
  };
}

/** @param {Place} place @param {Child} [more] */
export const heading = (place, more) =>
  h(
    "header",
    { class: "heading" },
    h("div", {}, h("h2", {}, numbered(place)), hint(dotted(kindOf(place), place.locked && "locked"))),
    more,
  );

/** @param {Place} place @param {boolean} offersRoute */
function about(place, offersRoute) {
  const facts = Object.entries(place.attributes).map(([key, value]) => [
    h("dt", {}, key),
    h("dd", {}, typeof value === "string" ? value : JSON.stringify(value)),
  ]);
  const plan = offersRoute && button([icon("route"), "Route"], () => change({ route: 1 }), { id: "plan" });
  return h(
    "section",
    { id: "about", key: "about" },
    heading(place, plan),
    place.description && h("p", { class: "prose" }, place.description),
    facts.length > 0 && h("dl", {}, facts),
  );
}

/**
 * The words and the outline for a place under the pointer.
 * @param {Target} target
 */
export const pointAt = ({ place }) =>
  place && { words: [numbered(place), kindOf(place)], marks: [{ look: "hover", place }] };

/**
 * Picks a place, or else a bare cell.
 * @param {Drawing | undefined} drawing @param {(ref: string | number) => unknown} choose @returns {Tool}
 */
export const choosingTool = (drawing, choose) => ({
  hover: pointAt,
  tap: ({ place, cell }) => (place ? choose(place.id) : cell && drawing && choose(`${drawing.location.id}@${cell}`)),
});

/**
 * Enters a place, or takes the stairs.
 * @param {Scene} scene @param {Drawing} [drawing] @returns {Tool}
 */
export function enteringTool({ floors, mapped, audience }, drawing) {
  const index = floors.findIndex(({ id }) => id === mapped?.id);
  /** @type {MapData | undefined} */
  const map = drawing && floors.length > 1 && read(at(drawing.location.id, "map"), audience).data;
  /** @param {Target} target @returns {Place | undefined} */
  const floorAt = ({ cell }) => {
    const terrain = terrainAt(map, cell);
    return terrain === "stairs_down" ? floors[index + 1] : terrain === "stairs_up" ? floors[index - 1] : undefined;
  };
  return {
    hover(target) {
      const [floor, { cell }] = [floorAt(target), target];
      return floor && cell
        ? { words: [`To ${floor.name}`, "stairs"], marks: [{ look: "hover", rects: [[...cell, 1, 1]] }] }
        : pointAt(target);
    },
    tap(target) {
      const place = floorAt(target) ?? target.place;
      if (place) go(urlOfPlace(place));
    },
  };
}

/** @param {Scene} scene @param {(place: Place) => unknown} choose */
export function searchBox({ audience }, choose, label = "Find a place") {
  const name = state.search.trim();
  const found = name ? read("find", { ...audience, name, limit: MAX_FOUND }, { lane: "search" }) : null;
  /** @type {Place[]} */
  const places = found?.data?.items ?? [];
  /** @param {Place} place */
  const above = ({ address }) =>
    address
      .split("/")
      .map((_, index, slugs) => slugs.slice(0, index).join("/"))
      .slice(1);
  const holders = places.length ? itemsOf("lookup", { ...audience, ref: [...new Set(places.flatMap(above))] }) : [];
  const names = new Map(holders.map((each) => [each.address, each.name]));
  /** @param {Place} place */
  const result = (place) => {
    const where = above(place)
      .map((address) => names.get(address))
      .filter(Boolean)
      .join(" / ");
    return button([place.name, h("small", {}, dotted(kindOf(place), where))], () => {
      update({ search: "" });
      choose(place);
    });
  };
  const input = h("input", {
    id: "search",
    key: "search",
    type: "search",
    placeholder: label,
    "aria-label": label,
    maxLength: 200,
    autocomplete: "off",
    value: state.search,
    onInput: (/** @type {Event} */ event) => update({ search: textOf(event) }),
    onKeyDown: (/** @type {KeyboardEvent} */ { key }) =>
      key === "Enter" && /** @type {HTMLElement | null} */ (document.querySelector("#found button"))?.click(),
  });
  const results =
    found && (pending(found, "Searching…") ?? (places.length ? places.map(result) : hint("No place has such a name.")));
  return [
    input,
    found &&
      h(
        "nav",
        { id: "found", "aria-label": "Places found" },
        results,
        found.data?.next && hint("There are more. Type more of the name."),
      ),
  ];
}
