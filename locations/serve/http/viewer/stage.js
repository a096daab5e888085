// Shows a drawing that can be panned and zoomed, with marks of a constant size over it.

import { byId, fill, svg } from "./dom.js";
import { watchGestures } from "./gestures.js";

const MARGIN = 20;
const CLOSEST = 12;
const REACH = 18;
const FLAG = "M0-5C-3-13-11-18-11-27a11 11 0 0 1 22 0C11-18 3-13 0-5z";

export class Stage {
  /** The drawing on show, or null. */
  drawing = null;
  /** Set by the view on show. Each is called with a pointer's event; `onHover` also with null. */
  onTap = () => {};
  onHover = () => {};

  #window = byId("stage");
  #sheet = byId("sheet");
  #subject = null;
  #spots = new Map();
  #layers = new Map();
  #camera = { x: 0, y: 0, scale: 1, fitted: true };
  #settling = 0;

  constructor() {
    watchGestures(this.#window, {
      pan: (dx, dy) => this.#aim(this.#camera.x + dx, this.#camera.y + dy, this.#camera.scale),
      zoom: (factor, about) => this.#zoom(factor, about),
      fit: () => this.#fit(),
      tap: (event) => this.drawing && this.onTap(event),
      hover: (event) => this.drawing && this.onHover(event),
    });
    byId("zoom-in").onclick = () => this.#zoom(1.5);
    byId("zoom-out").onclick = () => this.#zoom(1 / 1.5);
    byId("zoom-fit").onclick = () => this.#fit();
    new ResizeObserver(() => this.#camera.fitted && this.#fit()).observe(this.#window);
  }

  /** Show a drawing. If it is of the same subject as the last, the camera stays on the same ground. */
  show(drawing, subject) {
    const stays = this.drawing && subject === this.#subject && !this.#camera.fitted;
    const middle = new DOMPoint(this.#window.clientWidth / 2, this.#window.clientHeight / 2);
    const cell = stays && this.#fromCells().inverse().transformPoint(middle);
    const closeness = stays && this.#camera.scale / this.#fittingScale();
    const redrawn = drawing.svg !== this.drawing?.svg;
    [this.drawing, this.#subject] = [drawing, subject];
    this.#present(true);
    if (redrawn) this.#mount(drawing);
    this.#spots = new Map(drawing.places.map((place) => [place, this.#spotOf(place)]));
    if (!stays) return this.#fit();
    const point = new DOMMatrix(drawing.frame.matrix).transformPoint(cell);
    const scale = closeness * this.#fittingScale();
    this.#aim(middle.x - point.x * scale, middle.y - point.y * scale, scale);
  }

  /** Show words in place of a map. */
  showBlank(...words) {
    this.drawing = null;
    this.#present(false);
    fill(this.#sheet);
    fill(byId("blank"), words);
    this.#drawMarks();
  }

  /** Replace a layer of marks. Each has a `class`, and a `place` or `rects` of cells, and perhaps a `label`. */
  mark(layer, marks) {
    this.#layers.set(layer, marks.filter(Boolean));
    this.#drawMarks();
  }

  /** The cell under the pointer, as [x, y], or null off the map. */
  cellAt(event) {
    const { x, y } = this.#fromCells().inverse().transformPoint(this.#pointOf(event));
    const { width, height } = this.drawing.grid;
    return x >= 0 && y >= 0 && x < width && y < height ? [Math.floor(x), Math.floor(y)] : null;
  }

  /** The place whose marker is under or near the pointer, or on whose ground it is. */
  placeAt(event) {
    const withId = (id) => this.drawing.places.find((place) => place.id === Number(id));
    const pointer = this.#pointOf(event);
    let [nearest, least] = [null, REACH];
    for (const [place, spot] of this.#spots) {
      const { x, y } = this.#fromPicture().transformPoint(spot);
      const gap = Math.hypot(x - pointer.x, y - pointer.y);
      if (gap < least && place.kind !== "junction") [nearest, least] = [place, gap];
    }
    const [x, y] = this.cellAt(event) ?? [-1, -1];
    const holds = ([left, top, width, height]) => x >= left && y >= top && x < left + width && y < top + height;
    const ground = this.drawing.areas.find((area) => area.rects.some(holds));
    return withId(event.target.closest("[data-id]")?.dataset.id) ?? withId(ground?.location_id) ?? nearest;
  }

  #present(hasMap) {
    this.#layers.clear();
    this.#sheet.hidden = byId("zoom").hidden = !hasMap;
    byId("blank").hidden = hasMap;
  }

  #mount({ svg: source, frame }) {
    const picture = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    for (const tooltip of picture.querySelectorAll("title")) tooltip.remove();
    picture.setAttribute("width", frame.width);
    picture.setAttribute("height", frame.height);
    fill(this.#sheet, picture);
  }

  /** Where a place is in the picture. In relief it stands above its cell, where only its marker tells. */
  #spotOf(place) {
    const marker = this.drawing.style === "iso" && this.#sheet.querySelector(`[data-id="${place.id}"]`);
    if (!marker) return new DOMMatrix(this.drawing.frame.matrix).transformPoint({ x: place.map_x, y: place.map_y });
    const { x, y, width, height } = marker.getBBox();
    return DOMMatrix.fromMatrix(marker.getCTM()).transformPoint({ x: x + width / 2, y: y + height / 2 });
  }

  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#window.getBoundingClientRect();
    return new DOMPoint(clientX - left, clientY - top);
  }

  #fromPicture() {
    const { x, y, scale } = this.#camera;
    return new DOMMatrix([scale, 0, 0, scale, x, y]);
  }

  #fromCells() {
    return this.#fromPicture().multiply(new DOMMatrix(this.drawing.frame.matrix));
  }

  #fittingScale() {
    const { width, height } = this.drawing.frame;
    const room = (side) => Math.max(side - 2 * MARGIN, MARGIN);
    return Math.min(room(this.#window.clientWidth) / width, room(this.#window.clientHeight) / height);
  }

  #fit() {
    if (!this.drawing) return;
    const [scale, { width, height }] = [this.#fittingScale(), this.drawing.frame];
    this.#aim((this.#window.clientWidth - width * scale) / 2, (this.#window.clientHeight - height * scale) / 2, scale);
    this.#camera.fitted = true;
  }

  #zoom(factor, about) {
    if (!this.drawing) return;
    const pivot = about ? this.#pointOf(about) : { x: this.#window.clientWidth / 2, y: this.#window.clientHeight / 2 };
    const { x, y, scale } = this.#camera;
    const next = clamp(scale * factor, this.#fittingScale() / 2, this.#fittingScale() * CLOSEST);
    this.#aim(pivot.x - ((pivot.x - x) * next) / scale, pivot.y - ((pivot.y - y) * next) / scale, next);
  }

  /** Move the camera, but never so far that the map leaves the middle of the window. */
  #aim(x, y, scale) {
    if (!this.drawing) return;
    const [middleX, middleY] = [this.#window.clientWidth / 2, this.#window.clientHeight / 2];
    this.#camera = {
      x: clamp(x, middleX - this.drawing.frame.width * scale, middleX),
      y: clamp(y, middleY - this.drawing.frame.height * scale, middleY),
      scale,
    };
    this.#sheet.style.transform = this.#fromPicture();
    this.#drawMarks();
    this.#sharpenLater();
  }

  /** While it moves, the map is a bitmap that the browser only stretches. At rest it is drawn again, sharp. */
  #sharpenLater() {
    this.#sheet.classList.add("moving");
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#sheet.classList.remove("moving"), 200);
  }

  #drawMarks() {
    const marks = this.drawing ? [...this.#layers.values()].flat() : [];
    fill(byId("marks"), marks.map((mark) => (mark.rects ? this.#patch(mark) : this.#ring(mark))));
  }

  #patch({ rects, color, ...mark }) {
    const d = rects.map(([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
    const style = color && `fill:${color}`;
    const paths = [svg("path", { d, class: "halo" }), svg("path", { d, style, class: "line" })];
    return svg("g", { class: `patch ${mark.class}`, transform: this.#fromCells() }, paths);
  }

  #ring({ place, label, ...mark }) {
    const [, spot] = [...this.#spots].find(([each]) => each.id === place.id) ?? [];
    if (!spot) return null;
    const { x, y } = this.#fromPicture().transformPoint(spot);
    // A flag stands above its place, where a ring would cross the name.
    const flag = label && [svg("path", { class: "flag", d: FLAG }), svg("text", { y: -23 }, label)];
    const rings = ["halo", "line"].map((part) => svg("circle", { class: part, r: 16 }));
    return svg("g", { class: `ring ${mark.class}`, transform: `translate(${x} ${y})` }, flag || rings);
  }
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
