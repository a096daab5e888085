// Signing in and out, and the name under which changes are recorded.

import { ACTOR_KEY } from "../state/api.js";
import { refresh } from "../state/cache.js";
import { useToken } from "../state/sign_in.js";
import { state } from "../state/store.js";
import { button, field, hint, labelled, menu, problem } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { h } from "../vendor/preact.js";

export function signInForm() {
  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    const typed = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("token"));
    useToken(typed.split("#token=").at(-1) ?? "");
  }
  const input = h("input", {
    id: "token",
    name: "token",
    type: "password",
    required: true,
    autofocus: true,
    autocomplete: "off",
  });
  return h(
    "form",
    { class: "stack", onSubmit },
    hint(
      "This server needs a token. Paste yours, or the link that your game master sent. It is kept in this tab only.",
    ),
    state.signIn === "refused" && problem("That token does not open this server. It may have been revoked."),
    labelled("Token", input),
    h("button", { class: "primary" }, "Sign in"),
  );
}

/** @param {Scene} scene */
export function accountMenu({ session, party }) {
  const role = { game_master: "Game master", player: "Player", party: party?.name ?? "Party" }[session.role];
  /** @param {string} name */
  function rename(name) {
    localStorage.setItem(ACTOR_KEY, name);
    refresh();
  }
  const more = {
    placeholder: session.actor,
    maxLength: 200,
    help: "The history lists your changes under it, and Undo takes back only those.",
  };
  return menu(`Signed in as ${role}`, [icon("user"), h("span", { id: "role" }, role)], () => [
    h("strong", {}, role),
    session.role === "game_master" && field("actor", "Your name", localStorage.getItem(ACTOR_KEY), rename, more),
    state.token
      ? button("Sign out", () => useToken(null))
      : hint("This server asks for no token, and answers on this machine only."),
  ]);
}
