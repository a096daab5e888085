// The edges of a place: listing, changing and adding them.

import { at } from "../state/api.js";
import { itemsOf } from "../state/cache.js";
import { state, update } from "../state/store.js";
import { write } from "../state/writes.js";
import { button, field, row, section, toggle } from "../ui/controls.js";
import { dialog, formField, openDialog, setForm, submit } from "../ui/dialog.js";
import { dotted, duration, numberOr } from "../ui/words.js";
import { h } from "../vendor/preact.js";

const KINDS = ["path", "road", "trail", "tunnel", "ferry", "portal"];

/** @param {Place} place */
export function ways(place) {
  /** @type {Edge[]} */
  const edges = itemsOf(at(place.id, "edges"));
  if (!edges.length) return null;
  /** @type {Place[]} */
  const ends = itemsOf("lookup", { ref: [...new Set(edges.map((edge) => edge.to_location_id))].slice(0, 200) });
  const rows = edges.map((edge) => {
    const end = ends.find(({ id }) => id === edge.to_location_id);
    return end && way(edge, end);
  });
  return section("Ways from here", h("div", { id: "ways" }, rows));
}

/** @param {Edge} edge @param {Place} end */
function way({ id, kind, travel_cost, closed, secret, requires, from_location_id }, end) {
  /** @param {Json} body @param {string} verb */
  const edit = (body, verb = "Changed") =>
    write("Saving…", `edges/${id}`, {
      method: "PATCH",
      body: { ...body, both_ways: true },
      done: () => `${verb} the way to ${end.name}.`,
    });
  const unlink = () =>
    write("Unlinking…", "edges", {
      method: "DELETE",
      query: { from: from_location_id, to: end.id },
      done: () => `Unlinked ${end.name}.`,
    });
  const facts = dotted(kind, duration(travel_cost), closed && "closed", secret && "secret", requires && "locked");
  const fields = h(
    "div",
    { class: "fields" },
    field(`hours-${id}`, "Hours", Number(travel_cost.toPrecision(3)), (text) => edit({ hours: numberOr(text) }), {
      inputMode: "decimal",
    }),
    field(`key-${id}`, "Needs the key", requires, (text) => edit({ requires: text || null })),
  );
  const switches = row(
    toggle("Closed", closed, (on) => edit({ closed: on }, on ? "Closed" : "Opened")),
    toggle("Secret", secret, (on) => edit({ secret: on }, on ? "Hid" : "Revealed")),
    button("Unlink", unlink, { class: "danger" }),
  );
  return h(
    "details",
    { key: id },
    h("summary", {}, end.name, h("small", {}, facts)),
    h("div", { class: "stack" }, fields, switches),
  );
}

/** @param {Place} from @param {Place} to */
export function openLink(from, to) {
  function run() {
    const { hours, kind, secret, one_way } = state.form;
    const done = () => {
      update({ tool: null });
      return `Linked ${from.name} to ${to.name}.`;
    };
    submit("Linking…", "edges", {
      body: { from: from.id, to: to.id, hours: numberOr(hours), kind, secret, one_way },
      done,
    });
  }
  const form = () =>
    dialog(
      `Link ${from.name} to ${to.name}`,
      { label: "Link", run },
      h(
        "div",
        { class: "fields" },
        formField("hours", "Hours", { required: true, inputMode: "decimal", autofocus: true }),
        formField("kind", "Kind", { suggestions: KINDS }),
      ),
      row(
        toggle("Secret", state.form.secret, (secret) => setForm({ secret })),
        toggle("One way", state.form.one_way, (one_way) => setForm({ one_way })),
      ),
    );
  openDialog(form, { hours: "", kind: KINDS[0], secret: false, one_way: false });
}
