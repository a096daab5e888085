// The tree of locations in the side panel, and the search above it. Branches load when they are opened.

import { at, get } from "./api.js";
import { button, byId, fill, h } from "./dom.js";
import { showProblem } from "./messages.js";

const PAGE = 200;
const ROOTS = null;

export class Tree {
  #urlFor;
  #branches = new Map();
  #open = new Set();
  #current = null;
  #players = false;

  /** `urlFor` gives the URL to which a location's row leads. */
  constructor(urlFor) {
    this.#urlFor = urlFor;
    let typing = 0;
    byId("search").oninput = () => {
      clearTimeout(typing);
      typing = setTimeout(() => this.#search().catch(report), 150);
    };
  }

  /** Open the way down to the last of these locations, reading each branch on it afresh. */
  async reveal(line, players) {
    if (players !== this.#players) this.#branches.clear();
    [this.#players, this.#current] = [players, line.at(-1)?.id];
    const ids = line.map((each) => each.id);
    this.#open = new Set(ids);
    await Promise.all([ROOTS, ...ids].map((id, depth) => this.#load(id, line[depth])));
    const hadFocus = byId("tree").contains(document.activeElement);
    this.#draw();
    if (hadFocus) currentRow()?.focus({ preventScroll: true });
    await this.#search();
  }

  /** Scroll the tree alone: on a phone, the page would otherwise leave the map. */
  scrollToCurrent() {
    const [row, room] = [currentRow(), byId("tree")].map((each) => each?.getBoundingClientRect());
    if (row && (row.top < room.top || row.bottom > room.bottom)) byId("tree").scrollTop += row.top - room.top - room.height / 4;
  }

  /** Read a branch's first page. `wanted` is shown even if it lies on a later one. */
  async #load(id, wanted) {
    const page = await this.#page(id);
    const beyond = wanted && !page.items.some((each) => each.id === wanted.id) ? [wanted] : [];
    this.#branches.set(id, { items: [...page.items, ...beyond], next: page.next });
  }

  #page(id, after) {
    return get(id === ROOTS ? "locations" : at(id, "children"), { limit: PAGE, after, players: this.#players });
  }

  async #more(id) {
    const { items, next } = this.#branches.get(id);
    const page = await this.#page(id, next);
    const byIds = new Map([...items, ...page.items].map((each) => [each.id, each]));
    this.#branches.set(id, { items: [...byIds.values()], next: page.next });
    this.#draw();
  }

  async #toggle(id) {
    if (!this.#open.delete(id)) {
      await this.#load(id);
      this.#open.add(id);
    }
    this.#draw();
    byId("tree").querySelector(`[data-branch="${id}"]`)?.focus();
  }

  #draw() {
    fill(byId("tree"), this.#list(ROOTS));
  }

  #list(id) {
    const { items, next } = this.#branches.get(id);
    const more = next !== null && h("li", {}, button("Show more", () => this.#more(id).catch(report), { class: "plain" }));
    return h("ul", {}, items.filter(isListed).map((each) => this.#branch(each)), more);
  }

  #branch(place) {
    const isOpen = this.#open.has(place.id);
    const isLeaf = this.#branches.get(place.id)?.items.some(isListed) === false;
    const toggle = button("", () => this.#toggle(place.id).catch(report), {
      class: `plain twist ${isLeaf ? "leaf" : ""} ${place.filled_at ? "filled" : ""}`,
      "data-branch": place.id,
      "aria-expanded": String(isOpen),
      "aria-label": `Inside ${place.name}`,
    });
    return h("li", {}, h("div", {}, toggle, this.#link(place, place.kind)), isOpen && this.#list(place.id));
  }

  #link(place, note) {
    const attributes = { href: this.#urlFor(place), title: place.address, "aria-current": place.id === this.#current && "page" };
    const name = h("span", { class: place.secret && "secret" }, numbered(place));
    return h("a", attributes, name, h("small", {}, place.secret ? `secret ${note}` : note));
  }

  async #search() {
    const name = byId("search").value.trim();
    const found = name ? (await get("find", { name, limit: 50, players: this.#players })).items.filter(isListed) : [];
    if (name !== byId("search").value.trim()) return;
    const row = (place) => h("li", {}, h("div", {}, this.#link(place, place.address.split("/").at(-2) ?? place.kind)));
    fill(byId("found"), found.length ? h("ul", {}, found.map(row)) : h("p", { class: "hint" }, "No place has such a name."));
    byId("found").hidden = !name;
    byId("tree").hidden = Boolean(name);
  }
}

const currentRow = () => byId("tree").querySelector("[aria-current]");
const isListed = (place) => place.kind !== "junction";
const report = (error) => showProblem(error.message);
export const numbered = (place) => (place.number && place.kind !== "level" ? `${place.number}. ${place.name}` : place.name);
