// The route between two places: choosing its ends, and the card that lists its stages.

import { at, get } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { urlWith } from "./views.js";

export const NO_ROUTE = { route: false, from: null, to: null };

/** Whether the next click on a place chooses an end of the route, and does not enter the place. */
export const isChoosing = (view) => Boolean(view.route || view.from) && !(view.from && view.to);

/** The change of view that makes this place the next end. */
export function choose(view, place) {
  if (!view.from) return { route: false, from: place.id, to: null };
  return view.from === String(place.id) ? { route: true, from: null } : { to: place.id };
}

/** What is known of the view's route: its `ends` so far, and then the `route` or the `problem` with it. */
export async function fetchJourney({ from, to, players }) {
  try {
    if (!from) return { ends: [] };
    if (!to) return { ends: [await get(at(from), { players })] };
    const route = await get("route", { from, to, players });
    return { route, ends: [route.from, route.to] };
  } catch (error) {
    return { ends: [], problem: error.message };
  }
}

export function showJourney(view, { route, ends, problem }) {
  const shown = Boolean(view.route || view.from);
  byId("plan").setAttribute("aria-pressed", shown);
  byId("journey").hidden = !shown;
  const close = h("a", { class: "close", href: urlWith(NO_ROUTE), "aria-label": "Close the route" }, "×");
  const prompt = ends.length ? `From ${ends[0].name}. Now click where it ends.` : "Click where it starts.";
  const advice = !problem && h("p", { class: "hint" }, "On the map, or in the tree.");
  fill(byId("journey"), close, route ? summary(route) : [h("h2", {}, "Route"), h("p", {}, problem ?? prompt), advice]);
}

function summary(route) {
  const days = route.days >= 1 && `${route.days.toFixed(1)} days of 8 hours`;
  const link = (place) => h("a", { href: urlWith({ location: place.id }) }, place.name);
  const row = ({ to, hours, kind }) => h("li", {}, link(to), h("small", {}, `${duration(hours)} · ${kind}`));
  return [
    h("h2", {}, duration(route.hours)),
    h("p", { class: "hint" }, [route.distance_m > 0 && distance(route.distance_m), days].filter(Boolean).join(" · ")),
    h("ol", {}, h("li", {}, link(route.from)), stages(route.legs).map(row)),
  ];
}

/** The legs, with those that end at a mere fork in the road added to the next. */
function stages(legs) {
  let hours = 0;
  return legs.flatMap((leg, index) => {
    hours += leg.hours;
    if (leg.to.kind === "junction" && index < legs.length - 1) return [];
    const stage = { ...leg, hours };
    hours = 0;
    return [stage];
  });
}

function duration(hours) {
  if (hours < 1 / 60) return `${Math.round(hours * 3600)} s`;
  return hours < 0.99 ? `${Math.round(hours * 60)} min` : `${hours.toFixed(1)} hours`;
}

const distance = (metres) => (metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(1)} km`);
