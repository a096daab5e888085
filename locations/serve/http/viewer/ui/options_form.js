// A form for a generator's options, built from their JSON Schema. A field that is left empty keeps its default.

import { read } from "../state/cache.js";
import { h } from "../vendor/preact.js";
import { button, chip, chips, field, folded, iconButton, pending, select } from "./controls.js";
import { listed, titled } from "./words.js";

/** The options that few people need. */
const ADVANCED = ["tileset", "weights", "pins"];

/** @typedef {{id: string, schema: Json, value: any, set: (value: unknown) => void, root: Json}} Slot */

/** @param {string} generator @param {Json} values @param {(values: Json) => void} set @param {string[]} without */
export function optionsForm(generator, values, set, without = []) {
  const described = read(`generators/${encodeURIComponent(generator)}`, {}, { fixed: true });
  const root = described.data?.options;
  if (!root) return pending(described, "Reading the options…");
  const slot = { id: `option-${generator}`, schema: root, value: values, set: /** @type {Slot["set"]} */ (set), root };
  const names = Object.keys(root.properties ?? {}).filter((name) => !without.includes(name));
  const [rare, usual] = [true, false].map((is) => names.filter((name) => ADVANCED.includes(name) === is));
  return [fields(slot, usual), rare.length > 0 && folded("Advanced", fields(slot, rare))];
}

/** @param {Slot} slot @param {string[]} names */
function fields({ id, schema, value, set, root }, names) {
  const controls = names.map((name) => {
    const setOne = (/** @type {unknown} */ one) => set({ ...value, [name]: one });
    return control(titled(name), {
      id: `${id}-${name}`,
      schema: schema.properties[name],
      value: value[name],
      set: setOne,
      root,
    });
  });
  return h("div", { class: "fields" }, controls);
}

/**
 * The forms that a value may take, other than null.
 * @param {Json} schema @param {Json} root @returns {Json[]}
 */
function alternatives(schema, root) {
  if (schema.$ref) return alternatives(root.$defs[schema.$ref.split("/").at(-1)], root);
  const parts = schema.anyOf ?? schema.oneOf;
  if (parts) return parts.flatMap((/** @type {Json} */ each) => alternatives(each, root));
  return schema.type === "null" ? [] : [schema];
}

/** @param {string} label @param {Slot} slot @returns {Child} */
function control(label, slot) {
  const { id, schema, value, set, root } = slot;
  const forms = alternatives(schema, root);
  const only = forms.length === 1 ? forms[0] : {};
  const items = only.items ? alternatives(only.items, root) : [];
  if (only.enum || only.type === "boolean") {
    const choices = (only.enum ?? [true, false]).map((/** @type {unknown} */ each) => [
      JSON.stringify(each),
      inWords(each),
    ]);
    const usual = ["", schema.default == null ? "Automatic" : `Default (${inWords(schema.default)})`];
    const choose = (/** @type {string} */ text) => set(text ? JSON.parse(text) : undefined);
    return select(label, value == null ? "" : JSON.stringify(value), [usual, ...choices], choose, schema.description);
  }
  if (items[0]?.enum) return choiceOfSeveral(label, slot, items[0].enum);
  if (items.some((each) => each.properties))
    return records(
      label,
      slot,
      items.filter((each) => each.properties),
    );
  return field(id, label, asText(value), (text) => set(parse(text, forms)), {
    help: schema.description,
    placeholder: asText(schema.default) || (schema.default === null ? "Automatic" : ""),
    suggestions: forms.find((each) => each.enum)?.enum ?? wordsOffered(schema.description),
    inputMode: only.type === "integer" ? "numeric" : undefined,
  });
}

/** @param {unknown} value */
const inWords = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));

/**
 * The words of a description that begins like "red, green or blue".
 * @param {string} [description]
 */
const wordsOffered = (description) =>
  description?.match(/^(?:[a-z ]+, ){2,}[a-z]+(?: or [a-z]+)?/)?.[0].split(/, | or /);

/** @param {any} value @returns {string} */
function asText(value) {
  if (value == null || typeof value !== "object") return String(value ?? "");
  const parts = Object.entries(value);
  if (parts.some(([, each]) => typeof each === "object")) return JSON.stringify(value);
  return (Array.isArray(value) ? value : parts.map(([key, each]) => `${key}=${each}`)).join(", ");
}

/**
 * Typed text as the form that it suits. Text that suits none goes as it is, for the server to explain.
 * @param {string} text @param {Json[]} forms
 */
function parse(text, forms) {
  const takes = (/** @type {string[]} */ ...types) => forms.some((each) => types.includes(each.type));
  if (!text) return undefined;
  if (/^[[{]/.test(text) && takes("array", "object")) {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  }
  if (takes("integer", "number") && Number.isFinite(Number(text))) return Number(text);
  if (takes("array") && /^\d+(\s*[,x×]\s*\d+)+$/.test(text)) return text.split(/[,x×]/).map(Number);
  if (takes("array") && (text.includes(",") || !takes("string"))) return listed(text);
  if (!takes("object") || !text.includes("=")) return text;
  const pairs = listed(text).map((each) => each.split("=").map((part) => part.trim()));
  return Object.fromEntries(pairs.map(([key, each]) => [key, Number.isFinite(Number(each)) ? Number(each) : each]));
}

/** @param {string} label @param {Json} schema @param {Child[]} content */
const group = (label, schema, ...content) =>
  h("div", { class: "field wide" }, h("span", {}, label), ...content, h("small", {}, schema.description));

/** @param {string} label @param {Slot} slot @param {string[]} choices */
function choiceOfSeveral(label, { schema, value, set }, choices) {
  /** @type {string[]} */
  const chosen = Array.isArray(value) ? value : [];
  const flip = (/** @type {string} */ one) =>
    set(chosen.includes(one) ? chosen.filter((each) => each !== one) : [...chosen, one]);
  const options = choices.map((each) => chip(each, chosen.includes(each), () => flip(each)));
  return group(
    label,
    schema,
    chips(
      label,
      chip("automatic", value == null, () => set(undefined)),
      options,
    ),
  );
}

/**
 * A list of objects, such as a world's requests.
 * @param {string} label @param {Slot} slot @param {Json[]} kinds
 */
function records(label, { id, schema, value, set, root }, kinds) {
  /** @type {Json[]} */
  const list = Array.isArray(value) ? value : [];
  const typeOf = (/** @type {Json} */ kind) => kind.properties.type?.const;
  const cards = list.map((record, index) => {
    const kind = kinds.find((each) => typeOf(each) === record?.type) ?? kinds[0];
    const title = titled(typeOf(kind) ?? label.replace(/s$/, ""));
    const setOne = (/** @type {any} */ one) => set(list.with(index, one));
    const names = Object.keys(kind.properties).filter((name) => !kind.properties[name].const);
    const remove = iconButton("trash", `Remove this ${title.toLowerCase()}`, () => set(list.toSpliced(index, 1)));
    const slot = { id: `${id}-${index}`, schema: kind, value: record ?? {}, set: setOne, root };
    return h(
      "div",
      { class: "card", role: "group", "aria-label": title },
      h("header", {}, h("strong", {}, title), remove),
      fields(slot, names),
    );
  });
  /**
   * A new record starts with what its required fields offer, so that it gives a map at once.
   * @param {Json} kind
   */
  const start = (kind) => {
    const offer = (/** @type {string} */ name) =>
      kind.properties[name].const ??
      wordsOffered(kind.properties[name].description)?.[0] ??
      { from: "north", to: "east" }[name];
    return Object.fromEntries((kind.required ?? []).map((/** @type {string} */ name) => [name, offer(name)]));
  };
  const adders = kinds.map((kind) =>
    button(`+ ${typeOf(kind) ?? "add"}`, () => set([...list, start(kind)]), { class: "chip" }),
  );
  return group(label, schema, cards, chips(`Add to ${label}`, adders));
}
