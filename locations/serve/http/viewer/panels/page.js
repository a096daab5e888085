// The whole page: the bar, the panel of the current tab, and the map.

import { read } from "../state/cache.js";
import { watchCompiling } from "../state/compiling.js";
import { sceneOf } from "../state/scene.js";
import { dismiss, state, update } from "../state/store.js";
import { urlWith } from "../state/view.js";
import { button, iconButton, pending } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { titled } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import { signInForm } from "./account.js";
import { bar } from "./bar.js";
import { editTab } from "./edit.js";
import { exploreTab } from "./explore.js";
import { historyTab } from "./history.js";
import { drawingOf, storedMap } from "./map_area.js";
import { playTab } from "./play.js";
import { studio } from "./studio.js";

/** @type {Record<string, (scene: Scene, drawing?: Drawing) => Tab>} */
const TABS = { explore: exploreTab, edit: editTab, play: playTab, history: historyTab };

export function page() {
  const session = state.signIn ? null : read("session");
  if (!session?.data) {
    document.title = "Locations";
    return h(
      "main",
      { id: "door" },
      h("img", { src: "viewer/icon.svg", alt: "" }),
      h("h1", {}, "Locations"),
      session ? pending(session, "Connecting…") : signInForm(),
    );
  }
  const scene = sceneOf(session.data);
  const { title, panel, map, doing } = scene.isStudio ? studio(scene) : stored(scene);
  const waitingFor = state.writing[0] ?? (scene.isOpening ? "Opening the place…" : doing);
  watchCompiling(Boolean(waitingFor) && scene.isMaster);
  document.title = title ? `${title} · Locations` : "Locations";
  const subject = scene.isStudio
    ? "studio"
    : [scene.tab, state.view.location, state.view.select, state.view.from, state.view.to, state.view.goal].join();
  return [
    h("nav", { id: "skips", "aria-label": "Skip links" }, skipTo("stage", "the map"), skipTo("panel", "the panel")),
    bar(scene, title),
    h(
      "main",
      { id: "table", class: scene.isMaster || session.data.role !== "game_master" ? "" : "previewing" },
      map,
      messages(waitingFor),
    ),
    h(
      "aside",
      { id: "side", class: state.sheet, "aria-label": "Panel" },
      sheetHandle(),
      !scene.isStudio && tabLinks(scene),
      h(
        "div",
        {
          id: "panel",
          tabIndex: -1,
          ref: (/** @type {HTMLElement | null} */ element) => scrollOnChange(element, subject),
        },
        panel,
      ),
    ),
    state.dialog?.(scene),
  ];
}

/** @param {Scene} scene */
function stored(scene) {
  const picture = drawingOf(scene);
  const tab = TABS[scene.tab](scene, picture.drawing);
  return {
    title: scene.place?.name,
    panel: h("div", { class: "stack", key: scene.tab }, tab.panel),
    ...storedMap(scene, picture, tab),
  };
}

/** @param {string} id @param {string} name */
const skipTo = (id, name) => button(`Skip to ${name}`, () => document.getElementById(id)?.focus());

/**
 * Scroll the panel to its top when its subject changes, since the new subject is shown there.
 * @param {HTMLElement | null} element @param {string} subject
 */
function scrollOnChange(element, subject) {
  if (!element || element.dataset.subject === subject) return;
  element.dataset.subject = subject;
  if (!document.activeElement?.matches("[role=treeitem]:focus-visible")) element.scrollTop = 0;
}

/** @param {Scene} scene */
function tabLinks({ isMaster, tabs, tab }) {
  const links = tabs.map((name) => {
    const onClick = () => state.sheet === "low" && update({ sheet: "half" });
    const label = name === "play" && !isMaster ? "Party" : titled(name);
    return h("a", { href: urlWith({ tab: name }), "aria-current": name === tab && "page", onClick }, icon(name), label);
  });
  return links.length > 1 && h("nav", { id: "tabs", "aria-label": "Tabs" }, links);
}

/** On a phone, the panel is a sheet below the map, with three heights. */
function sheetHandle() {
  const heights = /** @type {const} */ (["low", "half", "full"]);
  /** @param {"up" | "down"} way @param {string} label */
  const step = (way, label) => {
    const sheet = heights[heights.indexOf(state.sheet) + (way === "up" ? 1 : -1)];
    return sheet && iconButton(way, label, () => update({ sheet }));
  };
  return h("div", { id: "handle" }, step("down", "More map"), step("up", "More panel"));
}

/** @param {string | undefined} doing */
function messages(doing) {
  const compiling = `The first map after an install compiles the generators: ${state.compiling} routines so far.`;
  const toasts = state.toasts.map(({ id, text, tone, actions }) => {
    /** @param {Action} action */
    const act = ({ label, run }) =>
      button(label, () => {
        dismiss(id);
        run();
      });
    const close = iconButton("close", "Dismiss", () => dismiss(id));
    return h(
      "div",
      { key: id, class: `toast ${tone}`, role: tone === "error" ? "alert" : undefined },
      h("p", {}, text),
      actions.map(act),
      close,
    );
  });
  const wait =
    doing &&
    h(
      "p",
      { id: "working", class: "toast waiting" },
      h("span", {}, doing, state.compiling > 0 && h("small", {}, compiling)),
    );
  return h("div", { id: "messages", role: "status" }, toasts, wait);
}
