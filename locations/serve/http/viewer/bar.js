// The bar above the map: breadcrumbs, styles and downloads.

import { button, byId, fill, h } from "./dom.js";
import { showProblem, showWork } from "./messages.js";
import { urlWith } from "./views.js";

const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** Each crumb has a `name`, and all but the last a `url`. */
export function showCrumbs(crumbs) {
  const crumb = ({ name, url }, index) =>
    index < crumbs.length - 1 ? h("a", { href: url }, name) : h("h1", { "aria-current": "page" }, name);
  fill(byId("crumbs"), crumbs.map(crumb));
  document.title = [crumbs.at(-1)?.name, "Locations"].filter(Boolean).join(" · ");
}

export function showStyles(drawing) {
  const link = (style) =>
    h("a", { href: urlWith({ style }), "aria-current": style === drawing.style && "true" }, capital(style));
  fill(byId("styles"), drawing?.styles.map(link));
}

/** Each offer has a `label`, a file `name` for when the server gives none, and a `fetch` for the response. */
export function showDownloads(offers) {
  const menu = byId("downloads");
  menu.hidden = !offers.length;
  fill(menu.lastElementChild, offers.map((offer) => button(offer.label, () => download(offer))));
}

async function download({ name, fetch }) {
  byId("downloads").open = false;
  showWork("Preparing the file…");
  try {
    const response = await fetch();
    const named = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: named ?? name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    showProblem(error.message);
  } finally {
    showWork(null);
  }
}

/** Fetch a drawing in the style asked for or, if this map has no such style, in its default one. */
export async function inStyle(style, fetchDrawing) {
  try {
    return await fetchDrawing(style);
  } catch (error) {
    if (!error.details?.styles) throw error;
    return fetchDrawing(null);
  }
}

export function closeMenusOnClick() {
  document.addEventListener("pointerdown", (event) => {
    if (!event.target.closest("#downloads")) byId("downloads").open = false;
  });
}
