// Telling a party of places, ways and ground, and making it forget them.

import { brushTool } from "../map/brush.js";
import { terrainAt } from "../map/picture.js";
import { at } from "../state/api.js";
import { itemsOf, read } from "../state/cache.js";
import { MAX_PAGE } from "../state/scene.js";
import { state } from "../state/store.js";
import { write } from "../state/writes.js";
import { brushSizes, button, hint, row } from "../ui/controls.js";
import { pointAt, searchBox } from "./explore.js";

const REVEALED = "#f3d27a";
const FORGOTTEN = "#39424f";

/** @param {Party} party @param {Json} body @param {string} what */
export const reveal = (party, body, what) =>
  write("Revealing…", `parties/${party.id}/reveal`, { body, done: () => `${party.name} now knows of ${what}.` });

/** @param {Party} party @param {Route} route */
export async function revealWay(party, { legs, to }) {
  const told = [
    ...legs.flatMap(({ edge_id }) => (edge_id ? [{ edge: edge_id }] : [])),
    ...(to.id ? [{ ref: to.id }] : []),
  ];
  for (const body of told) if (!(await write("Revealing the way…", `parties/${party.id}/reveal`, { body }))) return;
}

/** @type {PlayMode} */
export function revealing(party, scene, drawing) {
  const known = new Set(
    drawing
      ? itemsOf(at(drawing.location.id, "children"), { party: party.id, limit: MAX_PAGE }).map(({ id }) => id)
      : [],
  );
  /** @type {MapData | undefined} */
  const map =
    drawing && drawing.location.representation_type !== "world_map" && read(at(drawing.location.id, "map")).data;
  const isDoor = (/** @type {Cell | null} */ cell) => terrainAt(map, cell) === "secret_door";
  /** @param {Place} place */
  const forget = (place) =>
    write("Hiding…", `parties/${party.id}/forget`, {
      body: { ref: place.id },
      done: () => `${party.name} has forgotten ${place.name}.`,
    });
  /** @type {Tool} */
  const tool = {
    hover(target) {
      if (isDoor(target.cell)) return { words: ["Reveal this secret door"] };
      const { place } = target;
      return (
        place && {
          ...pointAt(target),
          words: [place.name, known.has(place.id) ? "known: click to make them forget" : "click to reveal"],
        }
      );
    },
    tap({ place, cell }) {
      if (isDoor(cell)) reveal(party, { ref: `${drawing?.location.id}@${cell}` }, "the door");
      else if (place) known.has(place.id) ? forget(place) : reveal(party, { ref: place.id }, place.name);
    },
  };
  const marks = (drawing?.places ?? [])
    .filter(({ id, kind }) => known.has(id) && kind !== "junction")
    .map((place) => ({ look: "known", place }));
  const panel = [
    hint(
      `Click a place or a secret door to tell ${party.name} of it. `,
      "The places that they know are outlined in green, and a click makes them forget one.",
    ),
    searchBox(scene, (place) => reveal(party, { ref: place.id }, place.name), "Find a place to reveal"),
  ];
  return { panel, tool, marks };
}

/** @type {PlayMode} */
export function brushing(party, _, drawing) {
  if (!drawing) return { panel: hint("There is no map here."), tool: {}, marks: [] };
  const [isFog, ref] = [state.tool === "fog", drawing.location.id];
  const seen = read(at(ref, "map"), { party: party.id });
  const tool = brushTool(isFog ? FORGOTTEN : REVEALED, (cells) =>
    write(isFog ? "Hiding…" : "Revealing…", `parties/${party.id}/${isFog ? "forget" : "reveal"}`, {
      body: { ref, cells },
    }),
  );
  const everything = () =>
    reveal(party, { ref, recursive: true }, `all of ${drawing.location.name} that is not secret`);
  const panel = [
    brushSizes(),
    hint(
      `What ${party.name} has not seen is shaded. Drag to ${isFog ? "hide ground again" : "show them more"}. `,
      "Two fingers, or Shift and a drag, move the map.",
    ),
    !isFog && row(button(`Reveal all of ${drawing.location.name}`, everything)),
  ];
  const { width, height } = drawing.grid;
  /** @type {Rect[]} */
  const rects = seen.data ? unexplored(seen.data) : seen.error ? [[0, 0, width, height]] : [];
  return { panel, tool, marks: rects.length ? [{ look: "fog", rects }] : [] };
}

/**
 * Each row's runs of unexplored cells.
 * @param {MapData} map
 */
function unexplored({ terrain }) {
  const fog = terrain.legend.findIndex(({ name }) => name === "unexplored");
  return terrain.grid.flatMap((cells, y) => {
    const runs = cells
      .map((each) => (each === fog ? "#" : " "))
      .join("")
      .matchAll(/#+/g);
    return [...runs].map((run) => /** @type {Rect} */ ([run.index, y, run[0].length, 1]));
  });
}
