// Routes: choosing their ends, and the card that lists their stages and days.

import { routeLines, spotOf, stretches } from "../map/route_marks.js";
import { at } from "../state/api.js";
import { itemsOf, read } from "../state/cache.js";
import { state } from "../state/store.js";
import { change, NO_ROUTE } from "../state/view.js";
import { button, chip, chips, folded, hint, iconButton, pending, placeLink, toggle } from "../ui/controls.js";
import { distance, dotted, duration, titled } from "../ui/words.js";
import { h } from "../vendor/preact.js";

const MODES = ["foot", "horse", "cart", "ship", "fly"];

/** Whether the next click on a place chooses an end of the route, and does not enter the place. */
export const isChoosing = () => Boolean(state.view.route || state.view.from) && !(state.view.from && state.view.to);

/**
 * The change of view that makes this the next end.
 * @param {string | number} ref @returns {ViewChange}
 */
export function chooseEnd(ref) {
  if (!state.view.from) return { route: null, from: ref, to: null };
  return state.view.from === String(ref) ? { route: 1, from: null } : { to: ref };
}

/** The way of travelling that the URL names. */
export const travelOptions = () => ({ mode: state.view.mode || undefined, off_road: Boolean(state.view.off_road) });

export function modePicker() {
  const { mode, off_road } = state.view;
  return [
    chips(
      "Mode",
      MODES.map((each) =>
        chip(titled(each), each === (mode || MODES[0]), () => change({ mode: each }, { replace: true })),
      ),
    ),
    toggle("Leave the roads where that is faster", Boolean(off_road), (on) =>
      change({ off_road: on ? 1 : null }, { replace: true }),
    ),
  ];
}

/** @param {string} label @param {string} title @param {Child} closeButton @param {Child[]} content */
export function journeyCard(label, title, closeButton, ...content) {
  const header = h("header", {}, h("h2", {}, title), closeButton);
  return h("section", { id: "journey", key: "journey", class: "card", "aria-label": label }, header, ...content);
}

/**
 * The card, the marks and the prompt for the route in the URL, or for choosing its ends.
 * @param {Scene} scene @param {Drawing} [drawing]
 * @returns {{card?: Child, marks: Mark[], prompt?: string, pictured?: Query}}
 */
export function routePlanner({ audience, place }, drawing) {
  const { route, from, to } = state.view;
  if (!route && !from) return { marks: [] };
  const close = iconButton("close", "Close the route", () => change(NO_ROUTE));
  /** @param {string} title @param {Child[]} content */
  const card = (title, ...content) => journeyCard("Route", title, close, ...content);
  if (isChoosing()) {
    const [ref, cell] = from.split("@");
    /** @type {Place | undefined} */
    const start = from ? read(at(ref), audience).data : undefined;
    const [map_x, map_y] = (cell ?? "").split(",").map((each) => Number(each) + 0.5);
    const spot =
      start &&
      drawing &&
      spotOf(drawing, cell ? { ...start, id: 0, address: `${start.address}@${cell}`, map_x, map_y } : start);
    const prompt = `Click where the route ${from ? "ends" : "starts"}.`;
    const here =
      place?.parent_id &&
      String(place.id) !== from &&
      button(`${from ? "To" : "From"} ${place.name}`, () => change(chooseEnd(place.id)));
    const advice = hint(
      start && `From ${cell ? `${cell} in ` : ""}${start.name}. `,
      prompt,
      " The map, the search and the tree all work.",
    );
    return { card: card("Route", advice, here), prompt, marks: spot ? [{ ...spot, look: "end", label: "A" }] : [] };
  }
  const { found, summary, marks } = journey({ from, to }, audience, drawing);
  // The server draws only the route of a walker who keeps to the roads.
  const isUsual = ["", MODES[0]].includes(state.view.mode) && !state.view.off_road;
  const pictured = isUsual && found.data && drawing && stretches(found.data, drawing).length ? { from, to } : undefined;
  return {
    pictured,
    card: card(
      found.data ? duration(found.data.hours) : "Route",
      pending(found, "Finding the way…"),
      summary.totals,
      modePicker(),
      summary.lists,
    ),
    marks,
  };
}

/**
 * Reads a route, and returns it with its summary for a card and its marks for the map.
 * @param {{from: string | number, to: string}} ends @param {Query} audience @param {Drawing} [drawing]
 */
export function journey(ends, audience, drawing) {
  const query = { ...audience, ...ends, ...travelOptions() };
  /** @type {Resource<Route>} */
  const found = read("route", query);
  const route = found.data;
  if (!route) return { found, summary: { totals: null, lists: null }, marks: [] };
  /** @type {Day[]} */
  const days = route.days > 1 ? itemsOf("route/itinerary", query) : [];
  /** @param {Day} day */
  const dayRow = ({ number, distance_m, towards }) =>
    h(
      "li",
      {},
      h("span", {}, `Day ${number}`),
      h("small", {}, dotted(distance(distance_m), towards ? `camp before ${towards.name}` : "arrive")),
    );
  const summary = {
    totals: hint(
      dotted(route.distance_m > 0 && distance(route.distance_m), route.days >= 1 && `${route.days.toFixed(1)} days`),
    ),
    lists: [
      h("ol", { class: "stops" }, h("li", {}, placeLink(route.from)), stages(route.legs)),
      days.length > 0 && folded("Day by day", h("ol", { class: "stops" }, days.map(dayRow))),
    ],
  };
  if (!drawing) return { found, summary, marks: [] };
  const nights = days.flatMap(({ position, number, towards }) =>
    towards && position?.location_id === drawing.location.id
      ? [{ look: "night", at: position, label: String(number) }]
      : [],
  );
  const flags = [route.from, route.to].flatMap((end, index) => {
    const spot = spotOf(drawing, end);
    return spot ? [{ ...spot, look: "end", label: "AB"[index] }] : [];
  });
  return {
    found,
    summary,
    marks: /** @type {Mark[]} */ ([...routeLines(route, drawing, audience), ...nights, ...flags]),
  };
}

/**
 * The legs, with those that end at a mere fork in the road added to the next.
 * @param {Leg[]} legs
 */
function stages(legs) {
  /** @type {Leg[]} */
  let run = [];
  return legs.map((leg, index) => {
    run.push(leg);
    if ((leg.to.kind === "junction" || !leg.to.id) && index < legs.length - 1) return null;
    const [hours, kinds] = [run.reduce((sum, each) => sum + each.hours, 0), new Set(run.map((each) => each.kind))];
    run = [];
    return h("li", {}, placeLink(leg.to), h("small", {}, dotted(duration(hours), [...kinds].join(", "))));
  });
}
