// The History tab: who changed what in this world, with a way to take each change back.

import { read } from "../state/cache.js";
import { MAX_PAGE } from "../state/scene.js";
import { state, update } from "../state/store.js";
import { undo } from "../state/writes.js";
import { button, hint, iconButton, pending } from "../ui/controls.js";
import { dateAndTime, dotted } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import { enteringTool } from "./explore.js";

/** @param {Scene} scene @param {Drawing} [drawing] @returns {Tab} */
export function historyTab(scene, drawing) {
  const [world] = scene.line;
  const changes = read("history", { ref: world?.id, limit: state.historyLength });
  /** @param {Change} change */
  const entry = ({ id, at, actor, summary, undone }) =>
    h(
      "li",
      { key: id, class: undone ? "undone" : "" },
      h(
        "div",
        {},
        h("span", {}, summary),
        h("small", {}, dotted(actor, dateAndTime(at), `change ${id}`, undone && "undone")),
      ),
      !undone && iconButton("undo", `Undo: ${summary}`, () => undo(id)),
    );
  const hasMore = changes.data?.next && state.historyLength < MAX_PAGE;
  const panel = [
    h("h2", {}, world ? `History of ${world.name}` : "History"),
    hint("Any change can be taken back, unless a later one builds on it."),
    pending(changes, "Reading the history…") ??
      h("ol", { id: "history", class: "list" }, changes.data.items.map(entry)),
    hasMore &&
      button("Show older changes", () => update({ historyLength: Math.min(4 * state.historyLength, MAX_PAGE) })),
  ];
  return { panel, tool: enteringTool(scene, drawing), marks: [] };
}
