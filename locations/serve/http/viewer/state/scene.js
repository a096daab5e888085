// Works out what the URL refers to: the place, those above it, the map to show and the parties.

import { at } from "./api.js";
import { itemsOf, orPrevious, read, refresh } from "./cache.js";
import { state, update } from "./store.js";
import { change } from "./view.js";
import { write } from "./writes.js";

export const MAX_PAGE = 1000;

/** @param {Place} place */
export const hasMap = (place) => Boolean(place.representation_type);

/**
 * Whether one location is the other or holds it.
 * @param {Place} outer @param {Place} inner
 */
export const holds = (outer, inner) => `${inner.address}/`.startsWith(`${outer.address}/`);

/** @returns {GeneratorSummary[]} */
export function generators() {
  return read("generators", {}, { fixed: true }).data?.items.filter((/** @type {Json} */ each) => !each.error) ?? [];
}

/**
 * The generator that a first visit would run.
 * @param {Place} place
 */
export const generatorFor = (place) => generators().find((each) => each.fills?.includes(place.kind));

/** @param {Session} session @returns {Scene} */
export function sceneOf(session) {
  const { view } = state;
  const mayWrite = session.role === "game_master";
  const audience = !mayWrite ? {} : view.party ? { party: view.party } : view.players ? { players: true } : {};
  const isMaster = mayWrite && !view.party && !view.players;
  const isStudio = isMaster && !view.location && Boolean(view.seed || view.generator || view.pins.length);
  const isParty = Boolean(session.party_id || audience.party);
  /** @type {Scene["tabs"]} */
  const tabs = isMaster ? ["explore", "edit", "play", "history"] : isParty ? ["explore", "play"] : ["explore"];
  const tab = tabs.find((each) => each === view.tab) ?? (isParty && !view.tab ? "play" : "explore");
  /** @type {Scene} */
  const scene = { session, audience, isMaster, isStudio, tabs, tab, line: [], floors: [], parties: [] };
  if (isParty) scene.party = itemsOf("parties", audience)[0];
  if (!view.location && !isParty && !isStudio) openFirstWorld(audience);
  const ref = view.location || scene.party?.location_id;
  const found = ref ? lineTo(ref, audience) : { loading: false };
  // The last place stays until the next is known, so that the tree and the map do not blink.
  const line = orPrevious("line", ref ? JSON.stringify(audience) : "", found);
  Object.assign(scene, { problem: found.error, isOpening: found.loading });
  if (line) locate(scene, line);
  if (isMaster && scene.line.length) {
    scene.parties = itemsOf("parties", { ref: scene.line[0].id });
    scene.party = scene.parties.find(({ id }) => String(id) === view.play) ?? scene.parties[0];
  } else if (scene.party) {
    scene.parties = [scene.party];
  }
  return scene;
}

/**
 * Open the first root that has been filled. Visiting an empty one would generate its map unasked.
 * @param {Query} audience
 */
function openFirstWorld(audience) {
  const { data, loading } = read("locations", { ...audience, limit: MAX_PAGE });
  const first = !loading && data?.items.find((/** @type {Place} */ each) => each.filled_at || hasMap(each));
  if (first) change({ location: first.id }, { replace: true });
}

/**
 * The locations from the root down to this one.
 * @param {string | number} ref @param {Query} audience @returns {Resource<Place[]>}
 */
function lineTo(ref, audience) {
  const [found, above] = [read(at(ref), audience), read(at(ref, "ancestors"), audience)];
  const data = found.data && above.data && [...above.data.items, found.data];
  return {
    data,
    error: data ? undefined : (found.error ?? above.error),
    loading: !data && (found.loading || above.loading),
  };
}

/** @param {Scene} scene @param {Place[]} line */
function locate(scene, line) {
  const place = line[line.length - 1];
  Object.assign(scene, { place, line });
  if (scene.isMaster && isBeingFilled(place)) return;
  const floors = floorsOf(line, scene.audience);
  if (!floors) return;
  scene.floors = floors;
  scene.mapped = line.findLast((each) => floors.some(({ id }) => id === each.id)) ?? floors[0] ?? line.findLast(hasMap);
}

/** The place whose map this visit has asked for, so that a failure or an undo does not ask again. */
let visit = { id: 0, isRunning: false };

/**
 * Generate the place's map if this is its first visit.
 * @param {Place} place
 */
function isBeingFilled(place) {
  const isEmpty = place.needs_map && !place.filled_at && !hasMap(place);
  if (visit.id === place.id) return isEmpty && visit.isRunning;
  if (isEmpty && !generators().length) return read("generators", {}, { fixed: true }).loading;
  const mine = { id: place.id, isRunning: isEmpty && Boolean(generatorFor(place)) };
  visit = mine;
  if (mine.isRunning) {
    write(`Making the map of ${place.name}…`, at(place.id, "ensure-map"))
      .then(refresh)
      .then(() => {
        mine.isRunning = false;
        update();
      });
  }
  return mine.isRunning;
}

/**
 * The floors or levels of the site that the place is or lies in, from the top down, with those added by hand last.
 * Undefined while they are being read.
 * @param {Place[]} line @param {Query} audience @returns {Place[] | undefined}
 */
function floorsOf(line, audience) {
  const place = line[line.length - 1];
  const last = line.findLast((each) => hasMap(each) || each.filled_at);
  // A party is not told which places are filled, so only its children show that a place is a dungeon.
  const own = place === last || place.kind === "room" ? [] : floorsIn(place, audience);
  const site = last?.kind === "level" ? line[line.indexOf(last) - 1] : last;
  return own?.length === 0 && site ? floorsIn(site, audience) : own;
}

/** @param {Place} site @param {Query} audience @returns {Place[] | undefined} */
function floorsIn(site, audience) {
  if (site.representation_type === "world_map") return [];
  const { data, error } = read(at(site.id, "children"), { ...audience, limit: MAX_PAGE });
  if (!data) return error && [];
  const isFloor = (/** @type {Place} */ each) =>
    hasMap(each) && (each.kind === "level" || (site.filled_at && !hasMap(site)));
  /** @type {Place[]} */
  const levels = data.items.filter(isFloor);
  /** @param {Place} floor */
  const depth = (floor) => {
    if (floor === site) return 0;
    if (floor.number === null) return Number.MAX_SAFE_INTEGER;
    return !hasMap(site) || (floor.key ?? floor.slug) === "cellar" ? floor.number : -floor.number;
  };
  return [...(hasMap(site) ? [site] : []), ...levels].sort((a, b) => depth(a) - depth(b));
}
