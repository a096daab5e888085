// The bar along the top: the breadcrumbs, undo and redo, the choice of audience, and the account.

import { reconnect } from "../state/feed.js";
import { state } from "../state/store.js";
import { change, NO_ROUTE, urlOf, urlOfPlace } from "../state/view.js";
import { redo, undo } from "../state/writes.js";
import { button, chip, hint, iconButton, menu } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { h } from "../vendor/preact.js";
import { accountMenu } from "./account.js";

/** @param {Scene} scene @param {string | undefined} title */
export function bar(scene, title) {
  const { isMaster, isStudio, session } = scene;
  const { players, party } = state.view;
  const home = h(
    "a",
    { id: "home", href: urlOf({ players, party }) },
    h("img", { src: "viewer/icon.svg", alt: "Home" }),
  );
  const above = scene.line.slice(0, -1).map((each) => [h("a", { href: urlOfPlace(each) }, each.name), icon("right")]);
  /**
   * On a narrow screen the crumbs scroll, and their end matters most.
   * @param {HTMLElement | null} element
   */
  const showEnd = (element) => {
    if (element && element.title !== title)
      queueMicrotask(() => Object.assign(element, { title, scrollLeft: element.scrollWidth }));
  };
  return h(
    "header",
    { id: "bar" },
    home,
    h("nav", { id: "crumbs", "aria-label": "Breadcrumbs", ref: showEnd }, above, h("h1", {}, title ?? "Locations")),
    state.feed === "offline" &&
      button("Offline", reconnect, { id: "offline", title: "Changes by others do not show. Try again now." }),
    isMaster && !isStudio && [iconButton("undo", "Undo", undo, { id: "undo" }), iconButton("redo", "Redo", redo)],
    session.role === "game_master" && !isStudio && audienceMenu(scene),
    accountMenu(scene),
  );
}

/**
 * Preview a party's view, at the place where it is.
 * @param {Party} party
 */
export const viewAs = (party) =>
  change({
    ...NO_ROUTE,
    party: party.id,
    play: party.id,
    players: null,
    location: null,
    select: null,
    goal: null,
    tab: "play",
  });

/** @param {Scene} scene */
function audienceMenu(scene) {
  const { view } = state;
  const own = () => change({ players: null, party: null, location: scene.place?.id ?? view.location });
  if (!scene.isMaster) {
    const whose = view.party ? (scene.party?.name ?? "Party") : "Players’ view";
    return button([icon("eye"), h("span", {}, whose), icon("close")], own, {
      id: "preview",
      "aria-label": `${whose}: leave this preview`,
    });
  }
  return menu("View as", [icon("eye"), h("span", {}, "View as")], () => [
    hint("See exactly what they see."),
    chip("Players’ view", false, () => change({ players: 1, select: null })),
    scene.parties.map((party) => chip(party.name, false, () => viewAs(party))),
  ]);
}
