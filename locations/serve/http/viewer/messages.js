// Tells the user what is going on and what went wrong.

import { button, byId, fill, h } from "./dom.js";

export function showWork(text) {
  byId("working").hidden = !text;
  byId("working").textContent = text ?? "";
}

/** Show a refusal, with links or buttons that lead out of it. */
export function showProblem(message, ...ways) {
  const problem = byId("problem");
  const dismiss = button("×", clearProblem, { class: "plain", "aria-label": "Dismiss" });
  fill(problem, h("p", {}, message), dismiss, ways.flat().some(Boolean) && h("div", {}, ways));
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

export function clearProblem() {
  byId("problem").hidden = true;
}

/** Words beside the pointer, or none. */
export function showTip(event, title, note) {
  const tip = byId("tip");
  tip.hidden = !title;
  if (!title) return;
  fill(tip, h("b", {}, title), note && h("span", {}, note));
  const room = byId("table").getBoundingClientRect();
  const left = Math.min(event.clientX - room.left + 16, room.width - tip.offsetWidth - 8);
  const top = Math.min(event.clientY - room.top + 20, room.height - tip.offsetHeight - 8);
  tip.style.translate = `${left}px ${top}px`;
}
