// Where a party is, and its journeys.

import { read } from "../state/cache.js";
import { holds } from "../state/scene.js";
import { state, update } from "../state/store.js";
import { change, urlWith } from "../state/view.js";
import { write } from "../state/writes.js";
import { button, field, hint, iconButton, pending, placeLink, problem, section } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { dotted, duration, namesOf, numberOr } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import { choosingTool, searchBox } from "./explore.js";
import { reveal, revealWay } from "./revealing.js";
import { journey, journeyCard, modePicker, travelOptions } from "./route.js";

/** @param {Party} party @param {Json} body @param {Scene} scene */
function travel(party, body, { mapped }) {
  /** @param {{party: Party, hours: number, arrived: boolean, discovered: Place[]}} step */
  function done({ party: moved, hours, arrived, discovered }) {
    // The view follows a party that leaves the map, and stays on a world for one that only reaches a town on it.
    const staysOnMap = moved.location_id === mapped?.id || (mapped?.representation_type === "world_map" && body.to);
    change({ ...(arrived && { goal: null }), ...(!staysOnMap && { location: moved.location_id }) }, { replace: true });
    const news = discovered.length ? ` New to them: ${namesOf(discovered, 4)}.` : "";
    return `${party.name} ${arrived ? "arrived after" : "travelled"} ${duration(hours)}.${news}`;
  }
  return write(`${party.name} is travelling…`, `parties/${party.id}/travel`, {
    body: { ...body, ...travelOptions() },
    done,
  });
}

/**
 * Where the party is and the ways on, and for a game master what is hidden there.
 * @param {Party} party @param {Scene} scene
 */
export function surroundings(party, scene) {
  const resource = read(`parties/${party.id}/look`, scene.audience);
  /** @type {Look | undefined} */
  const look = resource.data;
  if (!look) return pending(resource, "Looking around…");
  const { location, ground, exits, hidden } = look;
  /** @param {Exit} exit @param {Child} action */
  const exitRow = ({ to, direction, hours, edge }, action) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        to ? placeLink(to) : h("span", {}, "Unexplored"),
        h(
          "small",
          {},
          dotted(
            direction,
            edge.kind,
            hours && duration(hours),
            edge.closed && "closed",
            edge.requires && `needs ${edge.requires}`,
          ),
        ),
      ),
      action,
    );
  const go = (/** @type {Exit} */ { edge }) =>
    scene.isMaster && !edge.closed && button("Go", () => travel(party, { exit: edge.id }, scene));
  const secrets = hidden && [
    ...hidden.exits.map((exit) =>
      exitRow(
        exit,
        button("Reveal", () => reveal(party, { edge: exit.edge.id }, "the way")),
      ),
    ),
    ...hidden.places.map((place) =>
      h(
        "li",
        {},
        placeLink(place),
        button("Reveal", () => reveal(party, { ref: place.id }, place.name)),
      ),
    ),
  ];
  const isInTheOpen = location.representation_type === "world_map" && party.position;
  const camp = () =>
    write("Making the camp’s map…", `parties/${party.id}/camp`, {
      body: {},
      done: (place) => change({ location: place.id }),
    });
  const isAway = scene.place && !holds(scene.place, location) && scene.place.id !== location.parent_id;
  return [
    h(
      "p",
      { id: "whereabouts" },
      isInTheOpen ? `In open country (${ground?.biome ?? ground?.terrain}) in ` : "At ",
      placeLink(location),
      ".",
    ),
    !scene.isMaster && !isInTheOpen && location.description && h("p", { class: "prose" }, location.description),
    !scene.isMaster &&
      isAway &&
      h("a", { class: "button", href: urlWith({ location: null }) }, icon("play"), "Follow the party"),
    scene.isMaster && isInTheOpen && button([icon("camp"), "Make a battle map of this spot"], camp),
    exits.length > 0 &&
      section(
        "Ways on",
        h(
          "ul",
          { id: "exits", class: "list" },
          exits.map((exit) => exitRow(exit, go(exit))),
        ),
      ),
    secrets && secrets.length > 0 && section("Hidden here", h("ul", { class: "list" }, secrets)),
    party.keys.length > 0 && hint(`Keys: ${party.keys.join(", ")}`),
  ];
}

/** @type {PlayMode} */
export function travelling(party, scene, drawing) {
  const { goal } = state.view;
  const choose = (/** @type {string | number} */ ref) => change({ goal: ref }, { replace: true });
  const tool = choosingTool(drawing, choose);
  if (!goal) {
    const panel = [
      searchBox(scene, (place) => choose(place.id), "Find a destination, or click the map"),
      surroundings(party, scene),
    ];
    return { panel, tool, marks: [] };
  }
  const { position, location_id } = party;
  const ends = { from: position ? `${position.location_id}@${position.x},${position.y}` : location_id, to: goal };
  const known = journey(ends, { party: party.id }, drawing);
  const whole = known.found.error ? journey(ends, {}, drawing) : known;
  const route = known.found.data;
  /** @param {number | string} [some] */
  const advance = (some) => travel(party, { to: goal, hours: some }, scene);
  const controls = route && [
    h(
      "div",
      { class: "row ends" },
      field("advance", "Hours", state.hours, (hours) => update({ hours }), { inputMode: "decimal" }),
      button("Advance", () => advance(numberOr(state.hours))),
      route.days > 1 && button("A day", () => advance(Math.round(route.hours / route.days))),
      button("Arrive", advance, { class: "primary" }),
    ),
  ];
  const done = () => {
    change({ goal: null }, { replace: true });
    return `${party.name} is there now.`;
  };
  const setDown = () =>
    write("Moving the party…", `parties/${party.id}`, { method: "PATCH", body: { at: goal }, done });
  const unknown =
    !route &&
    whole.found.data &&
    problem(
      `${party.name} knows no way there.`,
      button("Tell them this way", () => revealWay(party, /** @type {Route} */ (whole.found.data)), {
        class: "primary",
      }),
    );
  const title = whole.found.data ? `${duration(whole.found.data.hours)} to ${whole.found.data.to.name}` : "Journey";
  const card = journeyCard(
    "Journey",
    title,
    iconButton("close", "Drop the destination", () => change({ goal: null })),
    pending(whole.found, "Finding the way…"),
    whole.summary.totals,
    unknown,
    controls,
    modePicker(),
    whole.summary.lists,
    button("Put them there, with no journey", setDown),
  );
  return { panel: [card, surroundings(party, scene)], tool, marks: whole.marks.filter(({ label }) => label !== "A") };
}
