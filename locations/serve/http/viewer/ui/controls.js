// The controls from which the panels are built. Text always goes in as text, so no name can become markup.

import { refresh } from "../state/cache.js";
import { state, update } from "../state/store.js";
import { urlOfPlace } from "../state/view.js";
import { h } from "../vendor/preact.js";
import { icon } from "./icons.js";

/** @typedef {import("./icons.js").IconName} IconName */

/**
 * The value of the field from which an event comes.
 * @param {Event} event
 */
export const textOf = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** @param {Child} label @param {() => unknown} onClick @param {Json} more */
export const button = (label, onClick, more = {}) =>
  h("button", { type: "button", onClick: () => onClick(), ...more }, label);

/** @param {IconName} name @param {string} label @param {() => unknown} onClick @param {Json} more */
export const iconButton = (name, label, onClick, more = {}) =>
  button(icon(name), onClick, { class: "plain square", "aria-label": label, title: label, ...more });

/** @param {Place} place */
export const placeLink = (place) =>
  place.id ? h("a", { href: urlOfPlace(place) }, place.name) : h("span", {}, place.name);

/** @param {Child[]} words */
export const hint = (...words) => h("p", { class: "hint" }, ...words);

/**
 * Controls side by side.
 * @param {Child[]} controls
 */
export const row = (...controls) => h("div", { class: "row" }, ...controls);

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) =>
  h("section", { key: title }, h("h2", { class: "label" }, title), ...content);

/**
 * A section that opens on demand.
 * @param {string} title @param {Child[]} content
 */
export const folded = (title, ...content) =>
  h("details", { key: title }, h("summary", {}, title), h("div", { class: "stack" }, ...content));

/** @param {string | null | undefined} color */
export const swatch = (color) => h("span", { class: "swatch", style: { background: color ?? "none" } });

/** @param {string} label @param {Child} control @param {string} [help] */
export const labelled = (label, control, help) =>
  h("div", { class: "field" }, h("label", {}, h("span", {}, label), control), help && h("small", {}, help));

/**
 * A text field that is committed on Enter or on leaving it. What is typed stays whatever else redraws the page.
 * @param {string} id @param {string} label @param {unknown} stored
 * @param {(text: string) => unknown} commit May return the promise of a write, which the typed text outlasts.
 * @param {{help?: string, lines?: number, suggestions?: string[]} & Json} more
 */
export function field(id, label, stored, commit, { help, lines, suggestions, ...more } = {}) {
  /** @param {Event} event */
  async function onChange(event) {
    const text = textOf(event);
    const result = commit(text.trim());
    if (result instanceof Promise) {
      if (!(await result)) return;
      await refresh();
    }
    const { [id]: draft, ...others } = state.drafts;
    if (draft === text) update({ drafts: others });
  }
  const control = h(lines ? "textarea" : "input", {
    key: id,
    value: state.drafts[id] ?? String(stored ?? ""),
    onInput: (/** @type {Event} */ event) => update({ drafts: { ...state.drafts, [id]: textOf(event) } }),
    onChange,
    rows: lines,
    autocomplete: "off",
    list: suggestions && `${id}-list`,
    ...more,
  });
  const list =
    suggestions &&
    h(
      "datalist",
      { id: `${id}-list` },
      suggestions.map((value) => h("option", { value })),
    );
  return [labelled(label, control, help), list];
}

/**
 * @param {string} label @param {string} value @param {(string | string[])[]} options Values, or values and labels.
 * @param {(value: string) => unknown} choose @param {string} [help]
 */
export function select(label, value, options, choose, help) {
  const pairs = options.map((each) => (Array.isArray(each) ? each : [each, each]));
  const onChange = (/** @type {Event} */ event) => choose(textOf(event));
  const entries = pairs.map(([each, text]) => h("option", { value: each }, text));
  return labelled(label, h("select", { value, onChange, "aria-label": label }, entries), help);
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} set @param {string} [title] */
export function toggle(label, checked, set, title) {
  const input = h("input", { type: "checkbox", role: "switch", checked, onChange: () => set(!checked) });
  return h("label", { class: "switch", title }, input, label);
}

/**
 * A button that shows whether it is the chosen one.
 * @param {Child} label @param {boolean} isOn @param {() => unknown} choose
 */
export const chip = (label, isOn, choose) => button(label, choose, { class: "chip", "aria-pressed": isOn });

/** @param {string} label @param {Child[]} content */
export const chips = (label, ...content) =>
  h("div", { class: "chips", role: "group", "aria-label": label }, ...content);

/**
 * The tools of a tab. The first is in use until another is chosen.
 * @param {[string, IconName, string][]} tools
 */
export function toolbox(tools) {
  const current = state.tool ?? tools[0][0];
  const buttons = tools.map(([tool, name, label], index) =>
    button([icon(name), label], () => update({ tool: index ? tool : null }), { "aria-pressed": tool === current }),
  );
  return h("div", { class: "toolbox", role: "group", "aria-label": "Tools" }, buttons);
}

export function brushSizes() {
  const sizes = [1, 3, 7, 15].map((size) =>
    chip(`${size}×${size}`, size === state.brushSize, () => update({ brushSize: size })),
  );
  return chips("Brush size", sizes);
}

/**
 * A button that opens a box of controls.
 * @param {string} label @param {Child} face @param {() => Child} content
 */
export function menu(label, face, content) {
  const isOpen = state.menu === label;
  const more = { class: "plain", "aria-expanded": isOpen, "aria-label": label, title: label, "data-keeps-focus": true };
  const opener = button(face, () => update({ menu: isOpen ? null : label }), more);
  return h("div", { class: "menu", key: label }, opener, isOpen && h("div", { class: "popup stack" }, content()));
}

/** @param {string} text @param {Child[]} waysOn */
export const problem = (text, ...waysOn) =>
  h("div", { class: "problem", role: "alert" }, h("p", {}, text), waysOn.length > 0 && row(waysOn));

/**
 * What to show of a read that has no data: that it is on its way, or why not.
 * @param {Resource<unknown>} resource @param {string} doing
 */
export function pending({ data, error }, doing) {
  if (data) return null;
  return error ? problem(error.message, button("Try again", refresh)) : h("p", { class: "hint waiting" }, doing);
}
