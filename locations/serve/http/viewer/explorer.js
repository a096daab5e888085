// The view of a stored location: its map, or else the map on which it stands.

import { kindOf, showAbout } from "./about.js";
import { at, call, get, post } from "./api.js";
import { inStyle, showCrumbs, showDownloads, showStyles } from "./bar.js";
import { byId, fill, h } from "./dom.js";
import { NO_ROUTE, choose, fetchJourney, isChoosing, showJourney } from "./journey.js";
import { showProblem, showTip, showWork } from "./messages.js";
import { Tree, numbered } from "./tree.js";
import { change, currentView, go, urlOf, urlWith } from "./views.js";

const urlOfPlace = (place) => urlWith({ location: place.id });

/** Where a click on a place leads: into it or, while a route is being chosen, to that end of the route. */
function urlOnClick(place) {
  const view = currentView();
  return isChoosing(view) ? urlWith(choose(view, place)) : urlOfPlace(place);
}

export class Explorer {
  #stage;
  #isMaster;
  #tree = new Tree(urlOnClick);

  constructor(stage, isMaster) {
    [this.#stage, this.#isMaster] = [stage, isMaster];
    byId("plan").onclick = () => change({ ...NO_ROUTE, route: byId("journey").hidden });
    byId("players").onchange = () => change({ players: byId("players").checked });
    addEventListener("keydown", (event) => event.key === "Escape" && byId("journey").offsetParent && change(NO_ROUTE));
  }

  async show(view) {
    Object.assign(this.#stage, { onTap: (event) => this.#enter(event), onHover: (event) => this.#point(event) });
    byId("players").checked = view.players;
    try {
      await (view.location ? this.#showLocation(view) : this.#showFirstWorld(view));
    } catch (error) {
      await this.#showRefusal(view, error);
    }
  }

  async #showFirstWorld(view) {
    const { items } = await get("locations", { players: view.players });
    // A visit generates, and merely opening the viewer should not.
    const first = items.find((each) => each.filled_at || each.representation_type);
    if (first) return change({ location: first.id }, { replace: true });
    const invitation = this.#isMaster && h("a", { href: urlOf({ seed: 7 }) }, "Make a world");
    this.#showNothing(items.length ? "Choose a place in the tree." : "No world is stored yet.", invitation);
    await this.#tree.reveal([], view.players);
  }

  async #showLocation(view) {
    const { players } = view;
    const place = await this.#visit(view);
    const [above, journey] = await Promise.all([get(at(place.id, "ancestors"), { players }), fetchJourney(view)]);
    const line = [...above.items, place];
    const floors = await floorsOf(line, players);
    const mapped = floors.find(({ id }) => line.some((each) => each.id === id)) ?? floors[0] ?? line.findLast(hasMap);
    const query = { players, ...(journey.route && { from: view.from, to: view.to }) };
    showWork("Drawing the map…");
    const [drawing] = await Promise.all([
      mapped && inStyle(view.style, (style) => get(at(mapped.id, "drawing"), { ...query, style })),
      this.#tree.reveal(line, players),
    ]);
    if (drawing) this.#showMap(drawing, line, journey);
    else this.#stage.showBlank(`${place.name} has no map.`);
    showCrumbs(line.map((each) => ({ name: each.name, url: urlOfPlace(each) })));
    showStyles(drawing);
    showFloors(floors, mapped);
    showAbout(place, this.#isMaster && !players);
    showJourney(view, journey);
    showDownloads(downloadsOf(place, drawing, query));
    this.#tree.scrollToCurrent();
  }

  /** The location, generated now if this is the first visit. If that fails, it is shown as it is. */
  async #visit({ location, players }) {
    const place = await get(at(location), { players });
    if (place.filled_at || hasMap(place) || !this.#isMaster) return place;
    showWork(`Making ${place.name}…`);
    await post(at(place.id, "ensure-map")).catch((error) => showProblem(error.message));
    return get(at(place.id), { players });
  }

  #showMap(drawing, line, { ends }) {
    this.#stage.show(drawing, drawing.location.id);
    const here = drawing.places.findLast(({ id }) => line.some((each) => each.id === id));
    // An end that lies deeper is marked at the place that holds it.
    const holderOf = (end) => drawing.places.findLast(({ address }) => `${end.address}/`.startsWith(`${address}/`));
    const marks = ends.map(holderOf).map((place, index) => place && { place, class: "end", label: "AB"[index] });
    this.#stage.mark("places", [...(here ? this.#highlight(here, "here") : []), ...marks]);
  }

  #highlight(place, look) {
    const rects = this.#stage.drawing.areas.filter((area) => area.location_id === place.id).flatMap((area) => area.rects);
    return [rects.length ? { rects, class: look } : { place, class: look }];
  }

  /** Leave nothing of the last view on show: it may be what the players must not see. */
  async #showRefusal(view, error) {
    const link = (address) => h("a", { href: urlWith({ location: address }) }, address);
    const hidden = view.players && error.code === "not_found";
    const worlds = h("a", { href: urlOf({ players: view.players, style: view.style }) }, "Back to the worlds");
    this.#showNothing(hidden ? "Players know of no such place." : "", worlds);
    if (!hidden) showProblem(error.message, error.details?.nearest?.map(link));
    await this.#tree.reveal([], view.players).catch(() => fill(byId("tree")));
  }

  #showNothing(...words) {
    this.#stage.showBlank(words);
    showCrumbs([]);
    showStyles(null);
    showDownloads([]);
    showFloors([]);
    showJourney(NO_ROUTE, { ends: [] });
    fill(byId("about"));
  }

  #point(event) {
    const place = event && this.#stage.placeAt(event);
    byId("stage").dataset.over = place ? "place" : "";
    this.#stage.mark("hover", place ? this.#highlight(place, "hover") : []);
    showTip(event, place && numbered(place), place && kindOf(place));
  }

  #enter(event) {
    const place = this.#stage.placeAt(event);
    if (place) go(urlOnClick(place));
  }
}

const hasMap = (place) => Boolean(place.representation_type);

/** The levels of the dungeon that the line ends in: a site that is filled, but whose maps are its children's. */
async function floorsOf(line, players) {
  const site = line.findLast((each) => each.filled_at && !hasMap(each));
  if (!site || line.slice(line.indexOf(site) + 2).some(hasMap)) return [];
  const { items } = await get(at(site.id, "children"), { players });
  return items.filter(hasMap).sort((a, b) => a.number - b.number);
}

function showFloors(floors, shown) {
  const link = (floor) => h("a", { href: urlOfPlace(floor), "aria-current": floor === shown && "true" }, floor.name);
  fill(byId("floors"), floors.length > 1 && floors.map(link));
}

function downloadsOf(place, drawing, query) {
  const mapped = drawing?.location;
  const picture = (format) => ({
    label: `Picture (${format.toUpperCase()})`,
    name: `${mapped.slug}.${format}`,
    fetch: () => call(at(mapped.id, "picture"), { ...query, style: drawing.style, format }),
  });
  const exported = (label, format, { id }) => ({ label, fetch: () => call(at(id, "export"), { format, players: query.players }) });
  const key = exported("Key (Markdown)", "markdown", place);
  if (!drawing) return [key];
  const special = mapped.representation_type === "world_map" ? ["GeoJSON", "geojson"] : ["Virtual tabletop (UVTT)", "uvtt"];
  return [picture("png"), picture("svg"), exported(...special, mapped), exported("Tiled", "tiled", mapped), key];
}
