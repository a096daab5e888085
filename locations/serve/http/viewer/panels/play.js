// The Play tab: a party's place, its journeys, and what it is told. Its own players get the same tab to read.

import { holderOf } from "../map/route_marks.js";
import { at } from "../state/api.js";
import { read } from "../state/cache.js";
import { state, update } from "../state/store.js";
import { change } from "../state/view.js";
import { button, chip, chips, hint, toolbox } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { h } from "../vendor/preact.js";
import { viewAs } from "./bar.js";
import { choosingTool, enteringTool, searchBox } from "./explore.js";
import { openNewParty, partySettings, playerLinks } from "./parties.js";
import { brushing, revealing } from "./revealing.js";
import { surroundings, travelling } from "./travelling.js";

/** @param {Scene} scene @param {Drawing} [drawing] @returns {Tab} */
export function playTab(scene, drawing) {
  const { party, parties, isMaster } = scene;
  const marks = partyMarks(scene, drawing);
  if (!isMaster)
    return {
      panel: party && [h("h2", {}, party.name), surroundings(party, scene)],
      tool: enteringTool(scene, drawing),
      marks,
    };
  if (!scene.place) return { panel: hint("Choose a world under Explore first."), tool: {}, marks };
  const add = () => update({ tool: "start" });
  if (!party || state.tool === "start") {
    const panel = [
      h("h2", {}, "Start a party"),
      hint("A party is a group of players’ characters. It has a position, and learns the world as it travels."),
      searchBox(scene, (place) => openNewParty(place.id), "Find where it starts"),
      scene.place.parent_id && button(`Start at ${scene.place.name}`, () => openNewParty(state.view.location)),
      party && button("Cancel", () => update({ tool: null })),
    ];
    return { panel, tool: choosingTool(drawing, openNewParty), marks, prompt: "Click where the party starts." };
  }
  const picker = chips(
    "Parties",
    parties.map((each) => chip(each.name, each === party, () => change({ play: each.id, goal: null }))),
    button([icon("plus"), "Party"], add, { class: "chip" }),
  );
  const tools = toolbox([
    ["travel", "route", "Travel"],
    ["reveal", "eye", "Reveal"],
    ["brush", "brush", "Unfog"],
    ["fog", "fog", "Fog"],
  ]);
  const mode = { reveal: revealing, brush: brushing, fog: brushing }[state.tool ?? ""] ?? travelling;
  const tab = mode(party, scene, drawing);
  const panel = [
    picker,
    tools,
    tab.panel,
    playerLinks(party, scene),
    button([icon("eye"), `View as ${party.name}`], () => viewAs(party)),
    partySettings(party),
  ];
  return { ...tab, panel, marks: [...tab.marks, ...marks] };
}

/**
 * A ring at each party's position. It moves at once, while the picture's own banner waits for a new drawing.
 * @param {Scene} scene @param {Drawing} [drawing] @returns {Mark[]}
 */
export function partyMarks({ parties, audience }, drawing) {
  if (!drawing) return [];
  return parties.flatMap(
    /** @returns {Mark[]} */ ({ position, location_id }) => {
      if (position?.location_id === drawing.location.id) return [{ look: "party", at: position }];
      const where = read(at(location_id), audience).data;
      const place = where && holderOf(drawing, where);
      return place ? [{ look: "party", at: { x: place.map_x ?? 0, y: place.map_y ?? 0 } }] : [];
    },
  );
}
