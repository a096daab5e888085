// The panel about the place on show, where a game master can hide it or lock it.

import { at, patch } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { showProblem } from "./messages.js";
import { numbered } from "./tree.js";
import { change } from "./views.js";

export const kindOf = (place) => [place.secret && "secret", place.kind].filter(Boolean).join(" ");

export function showAbout(place, mayEdit) {
  const switches = [
    toggle(place, "secret", "Secret", "Hidden from players, with all inside it"),
    toggle(place, "locked", "Locked", "Kept by re-rolls, and closed to AI tools"),
  ];
  fill(
    byId("about"),
    h("h2", {}, numbered(place)),
    h("p", { class: "hint" }, `${kindOf(place)} · id ${place.id}`),
    place.description && h("p", { class: "prose" }, place.description),
    h("code", {}, place.address),
    mayEdit && h("div", {}, switches),
  );
}

function toggle(place, field, label, title) {
  async function onchange({ target }) {
    try {
      await patch(at(place.id), { [field]: target.checked });
      change({});
    } catch (error) {
      target.checked = place[field];
      showProblem(error.message);
    }
  }
  const input = h("input", { type: "checkbox", role: "switch", checked: place[field], onchange });
  return h("label", { class: "switch", title }, input, label);
}
