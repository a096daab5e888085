// The Edit tab: select a place to change or drag it, or add, link and paint on the map.

import { brushTool } from "../map/brush.js";
import { at } from "../state/api.js";
import { itemsOf, read } from "../state/cache.js";
import { hasMap } from "../state/scene.js";
import { state, update } from "../state/store.js";
import { change, go, urlOf, urlOfPlace, urlWith } from "../state/view.js";
import { write } from "../state/writes.js";
import {
  brushSizes,
  button,
  chip,
  chips,
  field,
  folded,
  hint,
  pending,
  row,
  section,
  swatch,
  toggle,
  toolbox,
} from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { titled } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import { heading, pointAt, searchBox } from "./explore.js";
import { openImport } from "./importing.js";
import { kinds, openAdd, openGenerate, openReroll } from "./making.js";
import { openLink, ways } from "./ways.js";

/** @typedef {(scene: Scene, selected: Place, drawing?: Drawing) => Omit<Tab, "marks">} Mode */

/** @param {Scene} scene @param {Drawing} [drawing] @returns {Tab} */
export function editTab(scene, drawing) {
  const { select } = state.view;
  const found = select ? read(at(select)) : undefined;
  /** @type {Place | undefined} */
  const selected =
    found && !found.error ? (found.data ?? drawing?.places.find(({ id }) => String(id) === select)) : scene.place;
  if (!selected && state.view.location) return { panel: null, tool: {}, marks: [] };
  if (!selected) return { panel: hint("Choose a place under Explore first."), tool: {}, marks: [] };
  const mode = { add: adding, link: linking, paint: painting }[state.tool ?? ""] ?? selecting;
  const { panel, ...rest } = mode(scene, selected, drawing);
  const tools = toolbox([
    ["select", "pointer", "Select"],
    ["add", "pin", "Add"],
    ["link", "link", "Link"],
    ["paint", "brush", "Paint"],
  ]);
  return { panel: [tools, panel], marks: [], ...rest };
}

/** @param {Place} place @param {Json} body @param {string} done */
const edit = (place, body, done) => write("Saving…", at(place.id), { method: "PATCH", body, done: () => done });

/** @param {Place} place @param {Cell} cell */
const moveTo = (place, [x, y]) => edit(place, { xy: [x + 0.5, y + 0.5] }, `Moved ${place.name}.`);

/** @type {Mode} */
function selecting(scene, place, drawing) {
  const isOnMap = drawing?.places.some(({ id }) => id === place.id);
  const isMoving = isOnMap && state.tool === "move";
  /** @param {Target} target */
  function tap({ place: tapped, cell }) {
    if (isMoving && cell) moveTo(place, cell);
    else change({ select: tapped?.id }, { replace: true });
    update({ tool: null });
  }
  const enter =
    place.id !== scene.place?.id && h("a", { class: "button", href: urlOfPlace(place) }, "Enter", icon("right"));
  const actions = row(
    isOnMap && button([icon("pointer"), "Move"], () => update({ tool: "move" }), { title: "Or drag it on the map" }),
    place.filled_at
      ? button([icon("dice"), "Re-roll"], () => openReroll(place))
      : !hasMap(place) && button([icon("dice"), "Make its map"], () => openGenerate(place)),
    button([icon("upload"), "Import into it"], () => openImport(place)),
    button([icon("trash"), "Delete"], () => remove(place, scene), { class: "danger" }),
  );
  const panel = [
    heading(place, enter),
    placeForm(place),
    actions,
    ways(place),
    place.representation_type === "world_map" && features(place),
  ];
  return {
    panel,
    tool: { tap, hover: pointAt, drop: moveTo },
    prompt: isMoving ? `Click where ${place.name} should stand.` : undefined,
  };
}

/** @param {Place} place */
function placeForm(place) {
  const { id, name, attributes } = place;
  const setNotes = (/** @type {string} */ notes) =>
    edit(place, { attributes: { notes: notes || null }, merge_attributes: true }, "Saved the notes.");
  const hasPlainNotes = typeof (attributes.notes ?? "") === "string";
  return [
    h(
      "div",
      { class: "fields" },
      field(`name-${id}`, "Name", name, (text) => edit(place, { name: text }, `Renamed ${name} to ${text}.`), {
        maxLength: 200,
      }),
      field(`kind-${id}`, "Kind", place.kind, (kind) => edit(place, { kind }, `Changed the kind of ${name}.`), {
        suggestions: kinds(),
      }),
    ),
    field(
      `description-${id}`,
      "Description, which players can read",
      place.description,
      (description) => edit(place, { description }, "Saved the description."),
      { lines: 3 },
    ),
    hasPlainNotes && field(`notes-${id}`, "Your notes", attributes.notes, setNotes, { lines: 2 }),
    row(
      toggle(
        "Secret",
        place.secret,
        (secret) => edit(place, { secret }, `${name} is ${secret ? "now" : "no longer"} secret.`),
        "Hidden from players, with all inside it",
      ),
      toggle(
        "Locked",
        place.locked,
        (locked) => edit(place, { locked }, `${locked ? "Locked" : "Unlocked"} ${name}.`),
        "Kept by re-rolls, and closed to AI tools",
      ),
    ),
  ];
}

/**
 * No question is asked, since Undo brings all of it back.
 * @param {Place} place @param {Scene} scene
 */
function remove(place, scene) {
  /** @param {{deleted: number}} answer */
  function done({ deleted }) {
    const location = place.id === scene.place?.id ? place.parent_id : state.view.location;
    go(location ? urlWith({ location, select: null }) : urlOf({}), { replace: true });
    return `Deleted ${place.name}${deleted > 1 ? ` and ${deleted - 1} in it` : ""}.`;
  }
  write(`Deleting ${place.name}…`, at(place.id), { method: "DELETE", query: { recursive: true }, done });
}

/** @param {Place} world */
function features(world) {
  /** @param {{type: string, name: string}} feature */
  const rename = ({ type, name }) =>
    field(`feature-${type}-${name}`, titled(type), name, (text) =>
      write("Saving…", at(world.id, "features"), {
        method: "PATCH",
        body: { feature: name, type, name: text },
        done: () => `Renamed ${name} to ${text}.`,
      }),
    );
  return folded(
    "Names of rivers, ranges and realms",
    h("div", { class: "fields" }, itemsOf(at(world.id, "features")).map(rename)),
  );
}

/** @type {Mode} */
function adding(scene, _, drawing) {
  /** @type {Tool} */
  const tool = {
    tap: ({ cell }) => cell && drawing && openAdd(drawing.location, cell),
    hover: ({ cell }) =>
      cell && {
        words: ["Add a place", String(cell)],
        marks: [{ look: "hover", at: { x: cell[0] + 0.5, y: cell[1] + 0.5 } }],
      },
  };
  const { place } = scene;
  const panel = [
    hint("A place on the map joins its roads or passages. It can get a map of its own now, or at the first visit."),
    place && button(`Add one inside ${place.name}, with no position`, () => openAdd(place, null)),
  ];
  return { panel, tool, prompt: drawing && "Click where the new place stands." };
}

/** @type {Mode} */
function linking(scene, from) {
  const hasStart = Boolean(state.view.select) || from.id !== scene.mapped?.id;
  /** @param {Place} place */
  const choose = (place) =>
    hasStart ? place.id !== from.id && openLink(from, place) : change({ select: place.id }, { replace: true });
  const panel = [
    hint(
      hasStart
        ? `A new way from ${from.name}. Its other end may lie on any map.`
        : "A link is a way of your own, such as a tunnel, a ferry or a portal.",
    ),
    searchBox(scene, choose, hasStart ? "Find the other end" : "Find where it starts"),
  ];
  const prompt = hasStart ? `Click where the way from ${from.name} leads.` : "Click where the way starts.";
  return { panel, tool: { hover: pointAt, tap: ({ place }) => place && choose(place) }, prompt };
}

/** @type {Mode} */
function painting(_, __, drawing) {
  if (!drawing) return { panel: hint("There is no map to paint."), tool: {} };
  const { id } = drawing.location;
  const palette = read(at(id, "palette"));
  /** @type {Paint[]} */
  const paints = palette.data?.items ?? [];
  const chosen = paints.find(({ name, layer }) => name === state.paint?.name && layer === state.paint.layer);
  const layers = [...Map.groupBy(paints, ({ layer }) => layer)].map(([layer, members]) =>
    section(
      titled(layer),
      chips(
        layer,
        members.map((paint) =>
          chip([swatch(paint.color), titled(paint.name)], paint === chosen, () => update({ paint })),
        ),
      ),
    ),
  );
  const panel = [
    brushSizes(),
    hint("Drag to paint. Two fingers, or Shift and a drag, move the map."),
    pending(palette, "Reading the palette…"),
    layers,
  ];
  if (!chosen) return { panel, tool: {}, prompt: "Choose what to paint." };
  const { name, layer, color } = chosen;
  return {
    panel,
    tool: brushTool(color, (cells) => write("Painting…", at(id, "paint"), { body: { name, layer, cells } })),
  };
}
