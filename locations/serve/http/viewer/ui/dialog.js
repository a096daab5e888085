// Modal forms. The open one's values are `state.form`, so they outlast a refusal.

import { state, update } from "../state/store.js";
import { write } from "../state/writes.js";
import { h } from "../vendor/preact.js";
import { button, field, iconButton, problem } from "./controls.js";

/** @param {(scene: Scene) => Child} dialog @param {Json} form */
export const openDialog = (dialog, form = {}) => update({ dialog, form, drafts: {}, menu: null });

/** Closing the element itself makes the browser give the focus back. */
const closeDialog = () => document.querySelector("dialog")?.close();

/** @param {Json} values */
export const setForm = (values) => update({ form: { ...state.form, refusal: null, ...values } });

/**
 * A text field for one of the form's values.
 * @param {string} key @param {string} label @param {Json} more
 */
export const formField = (key, label, more = {}) =>
  field(`form-${key}`, label, state.form[key], (text) => setForm({ [key]: text }), more);

/**
 * Send the form's write. Success closes the dialog, and a refusal is shown in it.
 * @param {string} doing @param {string} path @param {import("../state/writes.js").Write} request
 */
export function submit(doing, path, request) {
  const done = (/** @type {unknown} */ answer) => {
    closeDialog();
    return request.done?.(answer);
  };
  return write(doing, path, { ...request, done, failed: ({ message }) => setForm({ refusal: message }) });
}

/** @param {Element | null} element */
function show(element) {
  if (element instanceof HTMLDialogElement) queueMicrotask(() => element.isConnected && element.showModal());
}

/** @param {string} title @param {Action} action @param {Child[]} content */
export function dialog(title, action, ...content) {
  const doing = state.writing.at(-1);
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!doing) action.run();
  };
  const form = h(
    "form",
    { onSubmit },
    h("header", {}, h("h2", { id: "dialog-title" }, title), iconButton("close", "Close", closeDialog)),
    h("div", { class: "stack" }, ...content),
    state.form.refusal && problem(state.form.refusal),
    h(
      "footer",
      {},
      doing && h("p", { class: "hint waiting", role: "status" }, doing),
      button("Cancel", closeDialog),
      h("button", { class: "primary", "aria-disabled": Boolean(doing) }, action.label),
    ),
  );
  const onClose = () => update({ dialog: null, drafts: {} });
  return h("dialog", { key: title, ref: show, onClose, "aria-labelledby": "dialog-title" }, form);
}
