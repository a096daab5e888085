// The window on the map. The camera and the pointer change with every frame, so they are not in the state.

import { state, update } from "../state/store.js";
import { iconButton } from "../ui/controls.js";
import { Component, createRef, h } from "../vendor/preact.js";
import { Stroke, strokeMark } from "./brush.js";
import { Camera } from "./camera.js";
import { windowFor } from "./close_up.js";
import { watchGestures } from "./gestures.js";
import { drawMark } from "./marks.js";
import { isIn, pictureOf } from "./picture.js";

const REACH = 20;
const REST_MS = 180;
const KEYS = "Arrows pan, and with Shift finely. Plus and minus zoom, 0 fits, and Enter clicks the middle.";

/**
 * @typedef {object} StageProps
 * @property {Drawing} drawing
 * @property {string} subject Drawings of one subject share a camera, which is kept for a return to it.
 * @property {{drawing: Drawing, window: Rect}} [closeUp]
 * @property {Tool} tool
 * @property {Mark[]} marks
 * @property {Place} [focus] A place to bring into the window.
 */

/** @type {Map<string, Camera>} */
const cameras = new Map();
const MAX_CAMERAS = 12;

/** @extends {Component<StageProps>} */
export class Stage extends Component {
  /** @type {import("preact").RefObject<HTMLDivElement>} */
  #window = createRef();
  /** @type {import("preact").RefObject<HTMLDivElement>} */
  #sheet = createRef();
  #size = { width: 0, height: 0 };
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.#size = { width: contentRect.width, height: contentRect.height };
    this.#moved();
  });
  /** The scale at which the sheet is laid out. Until the camera rests, the browser only stretches that. */
  #sharpScale = 0;
  #resting = 0;
  #subject = "";
  /** @type {Point | null} */
  #pointer = null;
  /** @type {Mark | null} */
  #dragged = null;
  /** @type {number | undefined} */
  #focusId;

  get #camera() {
    const picture = pictureOf(this.props.drawing);
    const camera = cameras.get(this.props.subject) ?? new Camera(picture, this.#size);
    if (camera.picture !== picture || camera.window !== this.#size) camera.adopt(picture, this.#size);
    cameras.delete(this.props.subject);
    cameras.set(this.props.subject, camera);
    if (cameras.size > MAX_CAMERAS) cameras.delete([...cameras.keys()][0]);
    return camera;
  }

  componentDidMount() {
    const element = /** @type {HTMLElement} */ (this.#window.current);
    /** @param {(camera: Camera) => void} move */
    const moving = (move) => {
      move(this.#camera);
      this.#moved();
    };
    watchGestures(element, {
      pan: (dx, dy) => moving((camera) => camera.pan(dx, dy)),
      zoom: (factor, about) => moving((camera) => camera.zoom(factor, about)),
      fit: () => moving((camera) => camera.fit()),
      tap: (at) => this.#tap(at ?? this.#camera.middle),
      grab: (from) => this.#grab(from),
      hover: (at) => {
        this.#pointer = at === undefined ? this.#camera.middle : at;
        this.forceUpdate();
      },
    });
    this.#size = { width: element.clientWidth, height: element.clientHeight };
    this.#resizes.observe(element);
    this.#moved();
  }

  componentWillUnmount() {
    this.#resizes.disconnect();
    clearTimeout(this.#resting);
  }

  /** @param {StageProps} before */
  componentDidUpdate(before) {
    const [camera, { focus, drawing }] = [this.#camera, this.props];
    if (before.drawing !== drawing) {
      this.#sharpScale = 0;
      this.#moved();
    }
    this.#layOut(camera);
    if (focus?.id === this.#focusId) return;
    this.#focusId = focus?.id;
    const spot = focus && camera.picture.spotOf(focus);
    const { x, y } = spot ? camera.toScreen(spot) : camera.middle;
    if (spot && !isIn([0, 0, this.#size.width, this.#size.height], x, y)) {
      camera.centre(spot);
      this.#moved();
    }
  }

  #moved() {
    this.forceUpdate();
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      const { subject } = this.props;
      const current = state.closeUp?.subject === subject ? state.closeUp.window : undefined;
      const window = windowFor(this.#camera, current);
      this.#sharpScale = 0;
      update({ closeUp: window && { subject, window } });
    }, REST_MS);
  }

  /** @param {Camera} camera */
  #layOut(camera) {
    const [sheet, { picture }, { closeUp }] = [/** @type {HTMLElement} */ (this.#sheet.current), camera, this.props];
    this.#sharpScale ||= camera.scale;
    /** @param {HTMLElement} element @param {DOMMatrix} matrix @param {Drawing["frame"]} frame */
    const place = (element, { a, e, f }, { width, height }) => {
      const box = { left: e, top: f, width: a * width, height: a * height };
      for (const [name, value] of Object.entries(box)) element.style.setProperty(name, `${value * this.#sharpScale}px`);
    };
    const layers = [picture];
    place(sheet, new DOMMatrix(), picture.drawing.frame);
    if (closeUp) {
      const [detail, [x, y, width, height]] = [pictureOf(closeUp.drawing), closeUp.window];
      const [first, last, { frame }] = [
        detail.project({ x, y }),
        detail.project({ x: x + width, y: y + height }),
        closeUp.drawing,
      ];
      const margins = [
        first.y / frame.height,
        1 - last.x / frame.width,
        1 - last.y / frame.height,
        first.x / frame.width,
      ];
      detail.element.style.clipPath = `inset(${margins.map((share) => `${100 * share + 0.1}%`).join(" ")})`;
      place(detail.element, picture.overlay(detail), frame);
      layers.push(detail);
    }
    // Until a new picture of the same subject has loaded, the old one stays.
    const loading = this.#subject === this.props.subject && layers.find(({ image }) => !image.complete);
    if (loading) loading.image.onload = () => this.forceUpdate();
    else for (const child of [...sheet.children]) if (!layers.some(({ element }) => element === child)) child.remove();
    sheet.ariaBusy = String(Boolean(loading));
    this.#subject = this.props.subject;
    if (picture.element.parentNode !== sheet) sheet.prepend(picture.element);
    if (layers[1] && layers[1].element.parentNode !== sheet) sheet.append(layers[1].element);
    sheet.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale / this.#sharpScale})`;
  }

  /** @param {Point} at */
  #cellAt = (at) => this.#camera.picture.cellAt(this.#camera.toPicture(at));

  /** @param {Point} at @returns {Target} */
  #targetAt(at) {
    const [camera, { closeUp }, cell] = [this.#camera, this.props, this.#cellAt(at)];
    const [point, reach] = [camera.toPicture(at), REACH / camera.scale];
    if (!closeUp || !cell || !isIn(closeUp.window, ...cell))
      return { cell, place: camera.picture.placeAt(point, reach) };
    const detail = pictureOf(closeUp.drawing);
    const inward = detail.overlay(camera.picture);
    return { cell, place: detail.placeAt(inward.transformPoint(point), reach * inward.a) };
  }

  /** @param {Point} at */
  #tap(at) {
    const { brush, tap } = this.props.tool;
    if (brush) this.#grab(at)?.end(true);
    else tap?.(this.#targetAt(at));
  }

  /** @param {Point} from @returns {import("./gestures.js").Drag | null} */
  #grab(from) {
    const [{ brush, drop }, { place, cell }] = [this.props.tool, this.#targetAt(from)];
    /** @param {Mark | null} mark */
    const show = (mark) => {
      this.#dragged = mark;
      this.forceUpdate();
    };
    if (brush && cell) {
      const stroke = new Stroke(brush.size, this.props.drawing.grid).extendTo(cell);
      return {
        move: (to) => show(strokeMark(stroke.extendTo(this.#cellAt(to)).cells, brush.color)),
        end(isDone) {
          if (isDone) brush.stroke(stroke.cells);
          show(null);
        },
      };
    }
    // Only the selected place can be dragged, or no pan could start on a crowded map.
    if (!drop || !place || place.id !== this.props.focus?.id) return null;
    let goal = cell;
    return {
      move: (to) => {
        goal = this.#cellAt(to);
        show(goal && { look: "selected", at: { x: goal[0] + 0.5, y: goal[1] + 0.5 } });
      },
      end(isDone) {
        if (isDone && goal) drop(place, goal);
        show(null);
      },
    };
  }

  /** @returns {{words?: string[], marks?: Mark[]} | null | undefined} */
  #hovered() {
    const { brush, hover } = this.props.tool;
    if (!this.#pointer || !this.#size.width) return null;
    if (!brush) return hover?.(this.#targetAt(this.#pointer));
    const { cells } = new Stroke(brush.size, this.props.drawing.grid).extendTo(this.#cellAt(this.#pointer));
    return { marks: [{ ...strokeMark(cells, null), look: "hover" }] };
  }

  render() {
    const camera = this.#size.width ? this.#camera : null;
    const [hovered, pointer] = [this.#hovered(), this.#pointer];
    const marks = [...this.props.marks, ...(hovered?.marks ?? []), ...(this.#dragged ? [this.#dragged] : [])];
    const tip =
      pointer &&
      hovered?.words &&
      h(
        "p",
        {
          class: `tip ${pointer.x > this.#size.width - 220 ? "left" : ""}`,
          style: { left: pointer.x, top: pointer.y },
        },
        hovered.words.map((words, index) => h(index ? "small" : "strong", {}, words)),
      );
    /** @param {import("../ui/icons.js").IconName} name @param {string} label @param {() => void} move */
    const control = (name, label, move) =>
      iconButton(name, label, () => {
        move();
        this.#moved();
      });
    return [
      h(
        "div",
        {
          id: "stage",
          ref: this.#window,
          class: this.props.tool.brush ? "brushing" : hovered?.words ? "pointing" : "",
          tabIndex: 0,
          role: "application",
          "aria-label": `Map of ${this.props.drawing.title}. ${KEYS}`,
        },
        h("div", { id: "sheet", ref: this.#sheet, "aria-hidden": "true" }),
        h("svg", { id: "marks", "aria-hidden": "true" }, camera && marks.map((mark) => drawMark(mark, camera))),
        h("div", { "aria-live": "polite" }, tip),
      ),
      h(
        "div",
        { id: "zoom", class: "floating" },
        control("plus", "Zoom in", () => this.#camera.zoom(1.5)),
        control("minus", "Zoom out", () => this.#camera.zoom(1 / 1.5)),
        control("fit", "Fit the map", () => this.#camera.fit()),
      ),
    ];
  }
}
