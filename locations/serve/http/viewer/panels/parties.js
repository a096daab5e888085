// Starting, changing and deleting a party, and the links with which its players sign in.

import { itemsOf } from "../state/cache.js";
import { state, toast, update } from "../state/store.js";
import { change } from "../state/view.js";
import { write } from "../state/writes.js";
import { button, field, folded, hint, row, section, select } from "../ui/controls.js";
import { dialog, formField, openDialog, setForm, submit } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { dateAndTime, listed } from "../ui/words.js";
import { h } from "../vendor/preact.js";

const KNOWS = [
  ["geography", "The world’s map, its main towns and its surroundings"],
  ["surroundings", "All within a day’s walk"],
  ["nothing", "Only what it sees"],
];

/** @param {string | number} ref Where it starts. */
export function openNewParty(ref) {
  /** @param {Party} party */
  function done(party) {
    change({ play: party.id, goal: null }, { replace: true });
    update({ tool: null });
    return `Started ${party.name}.`;
  }
  const run = () =>
    submit("Starting the party…", "parties", {
      body: { name: state.form.name, knows: state.form.knows, at: ref },
      done,
    });
  const form = () =>
    dialog(
      "Start a party",
      { label: "Start", run },
      formField("name", "Name", { required: true, autofocus: true }),
      select("It knows", state.form.knows, KNOWS, (knows) => setForm({ knows })),
    );
  openDialog(form, { knows: "surroundings" });
}

/** @param {Party} party */
export function partySettings({ id, name, keys }) {
  /** @param {Json} body */
  const edit = (body) => write("Saving…", `parties/${id}`, { method: "PATCH", body });
  const remove = () =>
    write("Deleting…", `parties/${id}`, { method: "DELETE", done: () => `Deleted ${name}, and revoked its links.` });
  return folded(
    "Name and keys",
    field(`party-name-${id}`, "Party’s name", name, (text) => edit({ name: text })),
    field(`party-keys-${id}`, "Keys", keys.join(", "), (text) => edit({ keys: listed(text) }), {
      help: "With commas between them. A locked way needs its key.",
    }),
    row(button([icon("trash"), "Delete the party"], remove, { class: "danger" })),
  );
}

/** @param {string} secret */
const linkWith = (secret) => `${location.origin}${location.pathname}#token=${secret}`;

/** @param {string} secret */
async function copy(secret) {
  try {
    await navigator.clipboard.writeText(linkWith(secret));
    toast("Copied the link.");
  } catch {
    toast("This browser does not let the page copy. Select the link and copy it yourself.");
  }
}

/** @param {Party} party @param {Scene} scene */
export function playerLinks(party, scene) {
  const tokens = itemsOf("tokens", { world: scene.line[0].id }).filter((each) => each.party_id === party.id);
  /** @param {{id: number, secret: string}} token */
  function done({ id, secret }) {
    update({ secrets: { ...state.secrets, [id]: secret } });
    copy(secret);
  }
  /** @param {{id: number, created_at: string}} token */
  const entry = ({ id, created_at }) => {
    const secret = state.secrets[id];
    const onFocus = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select();
    const shown = secret
      ? h("input", { readOnly: true, value: linkWith(secret), "aria-label": "Link for players", onFocus })
      : h("span", {}, `Made ${dateAndTime(created_at)}`);
    const revoke = () => write("Revoking…", `tokens/${id}`, { method: "DELETE", done: () => "Revoked the link." });
    return h(
      "li",
      { key: id },
      shown,
      secret && button("Copy", () => copy(secret)),
      button("Revoke", revoke, { class: "danger" }),
    );
  };
  return section(
    "Links for its players",
    tokens.length > 0 && h("ul", { id: "links", class: "list" }, tokens.map(entry)),
    tokens.length > 0 &&
      !state.token &&
      hint(
        "This server asks for no token, so a link hides nothing and works on this machine only. ",
        "Start it with LOCATIONS_TOKEN and --host.",
      ),
    button([icon("link"), "Copy a new link"], () =>
      write("Making a link…", "tokens", { body: { party: party.id }, done }),
    ),
  );
}
