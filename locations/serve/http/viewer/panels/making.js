// The dialogs that add a place, generate its map, and re-roll one.

import { at } from "../state/api.js";
import { read } from "../state/cache.js";
import { generatorFor, generators } from "../state/scene.js";
import { state, update } from "../state/store.js";
import { change } from "../state/view.js";
import { button, folded, hint, pending, problem, select, toggle } from "../ui/controls.js";
import { dialog, formField, openDialog, setForm, submit } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { optionsForm } from "../ui/options_form.js";
import { namesOf } from "../ui/words.js";
import { h } from "../vendor/preact.js";

export const randomSeed = () => String(Math.floor(Math.random() * 1_000_000));

/**
 * Anything but a safe integer goes as it was typed, for the server to explain, and is not rounded to another seed.
 * @param {string} text
 */
export const seedOf = (text) =>
  /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : text || undefined;

/** The kinds of place that get a map by themselves, and a few that do not. */
export const kinds = () => [...generators().flatMap((each) => each.fills ?? []), "room", "region"].sort();

/** @param {string[][]} others The choices other than generators, as values and labels. */
function generatorFields(others = []) {
  const { generator, options } = state.form;
  const chosen = generators().find(({ name }) => name === generator);
  const choices = [
    ...others,
    ...generators().map(({ name }) => [name, others.length ? `Generate now: ${name}` : name]),
  ];
  return [
    select("Its map", generator, choices, (name) => setForm({ generator: name, options: {} }), chosen?.summary),
    chosen && [
      formField("seed", "Seed", { placeholder: "Automatic", inputMode: "numeric" }),
      optionsForm(generator, options, (values) => setForm({ options: values })),
    ],
  ];
}

/** @param {Place} parent @param {Cell | null} cell */
export function openAdd(parent, cell) {
  const isByHand = () => ["later", "never"].includes(state.form.generator);
  function run() {
    const { name, kind, secret, generator, seed, options } = state.form;
    const common = { name: name || undefined, kind: kind || undefined, xy: cell?.map((each) => each + 0.5) };
    /** @param {Place} place */
    const done = (place) => {
      change({ select: place.id }, { replace: true });
      update({ tool: null });
      return `Added ${place.name}.`;
    };
    if (isByHand())
      submit("Adding…", "locations", {
        body: { ...common, parent: parent.id, secret, needs_map: generator === "later" },
        done,
      });
    else
      submit("Making the map…", "generate", {
        body: { ...common, under: parent.id, generator, seed: seedOf(seed), options },
        done,
      });
  }
  const form = () => {
    const more = { required: isByHand(), placeholder: isByHand() ? "" : "Automatic" };
    return dialog(
      `Add a place to ${parent.name}`,
      { label: "Add", run },
      h(
        "div",
        { class: "fields" },
        formField("name", "Name", { ...more, autofocus: true }),
        formField("kind", "Kind", { ...more, suggestions: kinds() }),
      ),
      generatorFields([
        ["later", "At the first visit, by its kind"],
        ["never", "None"],
      ]),
      isByHand() && toggle("Secret", state.form.secret, (secret) => setForm({ secret })),
    );
  };
  openDialog(form, { generator: "later", seed: "", options: {}, secret: false });
}

/** @param {Place} place */
export function openGenerate(place) {
  function run() {
    const { generator, seed, options } = state.form;
    const done = () => change({ location: place.id, select: null });
    submit("Making the map…", "generate", { body: { at: place.id, generator, seed: seedOf(seed), options }, done });
  }
  const form = () => dialog(`Make the map of ${place.name}`, { label: "Make it", run }, generatorFields());
  openDialog(form, { generator: generatorFor(place)?.name ?? "battle", seed: "", options: {} });
}

/** @param {Place} place */
export function openReroll(place) {
  function form() {
    const made = read(at(place.id, "generation"));
    const { generator, options: stored } = made.data ?? {};
    const { seed, options } = state.form;
    // The server keeps a stored option that is not sent, so a cleared one needs all of them replaced.
    const isAnyCleared = Object.values(options).includes(undefined);
    const changes = isAnyCleared ? { options: { ...stored, ...options }, replace_options: true } : { options };
    const body = { seed: seedOf(seed), ...changes, upgrade: true };
    const trial =
      generator && read(at(place.id, "regenerate"), {}, { body: { ...body, dry_run: true }, lane: "preview" });
    const run = () =>
      submit(`Re-rolling ${place.name}…`, at(place.id, "regenerate"), { body, done: () => `Re-rolled ${place.name}.` });
    /**
     * Only the options that differ are sent, so the others stay as they were first given.
     * @param {Json} values
     */
    const setOptions = (values) =>
      setForm({
        options: Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== stored?.[key])),
      });
    return dialog(
      `Re-roll ${place.name}`,
      { label: "Re-roll", run },
      h(
        "div",
        { class: "row ends" },
        formField("seed", "Seed", { inputMode: "numeric" }),
        button([icon("dice"), "Another"], () => setForm({ seed: randomSeed() })),
      ),
      pending(made, "Reading how it was made…") ??
        (generator
          ? folded("Options", optionsForm(generator, { ...stored, ...options }, setOptions))
          : hint("No generator made this map.")),
      trial &&
        h(
          "div",
          { id: "outcome", class: "stack", "aria-live": "polite" },
          pending(trial, "Working out what would change…") ?? outcome(trial.data),
        ),
    );
  }
  openDialog(form, { seed: randomSeed(), options: {} });
}

/** @param {Record<string, Place[]> & {lost: string[], warnings?: string[]}} result */
function outcome(result) {
  const lists = [
    ["kept", "Kept"],
    ["changed", "Changed"],
    ["added", "New"],
    ["removed", "Removed"],
  ].map(([key, title]) => {
    const places = result[key].filter(({ kind }) => kind !== "junction");
    return places.length > 0 && [h("dt", {}, `${title} (${places.length})`), h("dd", {}, namesOf(places, 12))];
  });
  return [
    hint("Nothing is stored yet. Whatever you have added, edited or locked is kept."),
    h("dl", {}, lists),
    [...result.lost, ...(result.warnings ?? [])].map((each) => problem(each)),
  ];
}
