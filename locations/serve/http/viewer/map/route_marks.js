// The marks for a route on one map. A route that does not cross the map has none.

import { at } from "../state/api.js";
import { itemsOf, read } from "../state/cache.js";
import { holds } from "../state/scene.js";

const [STREETS, QUAYS] = [["street", "road", "trail"], ["dock"]];
/** How many cells of the map above give the direction from which a way arrives. */
const APPROACH = 4;

/**
 * The place on a map that is or holds a location.
 * @param {Drawing} drawing @param {Place} inner
 */
export const holderOf = ({ places }, inner) => places.findLast((each) => holds(each, inner));

/** @param {Place} place @returns {Cell} */
const cellOf = (place) => [Math.floor(place.map_x ?? 0), Math.floor(place.map_y ?? 0)];

/**
 * Where an end of a route is on a map: at a bare cell of it, or at the place that holds it.
 * @param {Drawing} drawing @param {Place} end
 */
export function spotOf(drawing, end) {
  const isCellHere = !end.id && end.address.split("@")[0] === drawing.location.address;
  if (isCellHere) return { at: { x: end.map_x ?? 0, y: end.map_y ?? 0 } };
  const place = holderOf(drawing, { ...end, address: end.address.split("@")[0] });
  return place && { place };
}

/**
 * The cells of each leg that crosses the map. A link made by hand is a straight line.
 * @param {Route} route @param {Drawing} drawing
 */
export function stretches(route, drawing) {
  const lines = route.legs.map((leg) => {
    if (leg.map_id === drawing.location.id) return leg.cells;
    const [from, to] = [holderOf(drawing, leg.from), holderOf(drawing, leg.to)];
    return from && to && from !== to ? [cellOf(from), cellOf(to)] : [];
  });
  return lines.filter((line) => line.length > 1);
}

/** @param {Route} route @param {Drawing} drawing @param {Query} audience @returns {Mark[]} */
export function routeLines(route, drawing, audience) {
  const drawn = stretches(route, drawing);
  /** @type {Cell[][]} */
  const joined = [];
  for (const line of [...drawn, ...throughGates(route, drawing, drawn, audience)]) {
    if (String(joined.at(-1)?.at(-1)) === String(line[0])) joined.at(-1)?.push(...line);
    else joined.push([...line]);
  }
  return joined.map((line) => ({ look: "route", line }));
}

/**
 * A town's own edges start at its middle, so a route has no cells between there and the roads outside.
 * These are the walks that fill that gap: from the edge of the map where the route arrives, and to where it leaves.
 * @param {Route} route @param {Drawing} drawing @param {Cell[][]} drawn @param {Query} audience @returns {Cell[][]}
 */
function throughGates({ legs, from, to }, drawing, drawn, audience) {
  const site = drawing.location;
  const arriving = legs.find((leg) => leg.to.id === site.id && !holds(site, leg.from) && leg.cells.length > 1);
  const leaving = legs.find((leg) => leg.from.id === site.id && !holds(site, leg.to) && leg.cells.length > 1);
  /** @type {MapData | undefined} */
  const map = (arriving || leaving) && read(at(site.id, "map"), audience).data;
  if (!map) return [];
  const entry = arriving && gateTowards(map, arriving.cells.toReversed(), arriving.kind);
  const exit = leaving && gateTowards(map, leaving.cells, leaving.kind);
  const entrances = itemsOf(at(site.id, "edges"), audience).map((edge) => edge.to_location_id);
  const middle = drawing.places.find(({ id, kind }) => kind === "district" && entrances.includes(id));
  const inside = (/** @type {Place} */ end) => {
    const place = holderOf(drawing, end) ?? middle;
    return place && cellOf(place);
  };
  const [first, last] = [drawn[0]?.[0] ?? inside(to), drawn.at(-1)?.at(-1) ?? inside(from)];
  const walks =
    entry && exit && !first
      ? [[entry, exit]]
      : [
          [entry, first],
          [last, exit],
        ];
  const paths = walks.flatMap(([start, end]) => {
    const ends = start && end && { x: start[0], y: start[1], to_x: end[0], to_y: end[1] };
    const path = ends && read(at(site.id, "path"), { ...audience, ...ends }).data;
    return path ? [/** @type {Cell[]} */ (path.cells)] : [];
  });
  if (paths.length < 2 || drawn.length) return paths;
  // Somebody who only passes through turns off where the two walks meet.
  const [inward, outward] = [paths[0], paths[1].map(String)];
  const turn = inward.findIndex((cell) => outward.includes(String(cell)));
  return [[...inward.slice(0, turn), ...paths[1].slice(outward.indexOf(String(inward[turn])))]];
}

/**
 * The street on the map's edge, or for a voyage the quay, that lies most nearly where the cells lead.
 * @param {MapData} map @param {Cell[]} cells @param {string} kind
 */
function gateTowards({ width, height, terrain }, cells, kind) {
  const [[x0, y0], [x1, y1]] = [cells[0], cells[Math.min(APPROACH, cells.length - 1)]];
  const bearing = Math.atan2(y1 - y0, x1 - x0);
  /** @type {Cell[]} */
  const gates = terrain.grid.flatMap((row, y) =>
    row.flatMap((index, x) => {
      const [{ name }, isOnEdge] = [terrain.legend[index], !x || !y || x === width - 1 || y === height - 1];
      return (kind === "sea" ? QUAYS.includes(name) : isOnEdge && STREETS.includes(name))
        ? [/** @type {Cell} */ ([x, y])]
        : [];
    }),
  );
  const fit = (/** @type {Cell} */ [x, y]) => Math.cos(Math.atan2(y - height / 2, x - width / 2) - bearing);
  return gates.sort((a, b) => fit(b) - fit(a))[0];
}
