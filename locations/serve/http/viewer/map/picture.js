// One drawing as an element, and the geometry that turns its points into cells and places.

const SVG = /** @type {const} */ ({ type: "image/svg+xml" });
const FILL = "position:absolute;width:100%;height:100%";

/** @type {WeakMap<Drawing, Picture>} */
const built = new WeakMap();

/**
 * A drawing is parsed once, however often it is shown.
 * @param {Drawing} drawing
 */
export function pictureOf(drawing) {
  const picture = built.get(drawing) ?? new Picture(drawing);
  built.set(drawing, picture);
  return picture;
}

/** Points are in the units of the drawing's frame, unless they are said to be in cells. */
export class Picture {
  #svg;
  #matrix;
  #highest;
  /** The boxes of markers and names. @type {{place: Place, box: DOMRect, isName: boolean}[] | undefined} */
  #boxes;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    this.#matrix = new DOMMatrix(drawing.frame.matrix);
    this.#highest = Math.max(0, ...(drawing.lifts?.rows ?? []).map((row) => Math.max(...row)));
    // As an image, a continent's tens of thousands of shapes cost nothing to move.
    this.image = Object.assign(new Image(), { alt: "", src: URL.createObjectURL(new Blob([drawing.svg], SVG)) });
    this.image.addEventListener("load", () => URL.revokeObjectURL(this.image.src));
    this.image.style.cssText = FILL;
    this.#svg = skeletonOf(drawing.svg);
    // In a shadow tree, the ids of two pictures cannot clash.
    this.element = Object.assign(document.createElement("div"), { className: "picture" });
    this.element.attachShadow({ mode: "open" }).append(this.image, this.#svg);
  }

  /**
   * The matrix that lays another picture of the same map over this one.
   * @param {Picture} other
   */
  overlay = (other) => this.#matrix.multiply(other.#matrix.inverse());

  /**
   * Where a point in cells is drawn, on the ground of a relief.
   * @param {Point} cell @returns {Point}
   */
  project(cell) {
    const { x, y } = this.#matrix.transformPoint(cell);
    const { lifts } = this.drawing;
    return { x, y: y - (lifts?.rows[Math.floor(cell.y) - lifts.y]?.[Math.floor(cell.x) - lifts.x] ?? 0) };
  }

  /**
   * The point in cells that would be drawn there at sea level.
   * @param {Point} point @returns {Point}
   */
  unproject = (point) => this.#matrix.inverse().transformPoint(point);

  /**
   * The cell that is seen at a point. In a relief, that is the nearest one that stands as high.
   * @param {Point} point @returns {Cell | null}
   */
  cellAt(point) {
    const { grid } = this.drawing;
    for (let lift = this.#highest; lift >= 0; lift--) {
      const cell = this.unproject({ x: point.x, y: point.y + lift });
      const isOnMap = cell.x >= 0 && cell.y >= 0 && cell.x < grid.width && cell.y < grid.height;
      if (isOnMap && (!lift || this.project(cell).y <= point.y + 0.01)) return [Math.floor(cell.x), Math.floor(cell.y)];
    }
    return null;
  }

  /**
   * Where a place is drawn. Only the picture knows to which hex it has moved.
   * @param {Place} place
   */
  spotOf(place) {
    const marker =
      this.drawing.style === "hex" && this.#measure().find((each) => each.place.id === place.id && !each.isName);
    return marker ? middleOf(marker.box) : this.project({ x: place.map_x ?? 0, y: place.map_y ?? 0 });
  }

  /**
   * The place whose marker or name is at a point, else whose ground it is, else whose marker is within reach.
   * @param {Point} point @param {number} reach
   */
  placeAt(point, reach) {
    const { places, areas } = this.drawing;
    /** @param {Place} place */
    const gapTo = (place) => Math.hypot(this.spotOf(place).x - point.x, this.spotOf(place).y - point.y);
    const nearest = (/** @type {Place[]} */ some) => some.toSorted((a, b) => gapTo(a) - gapTo(b))[0];
    const boxes = this.#measure().filter(({ box }) => isIn([box.x, box.y, box.width, box.height], point.x, point.y));
    const cell = this.cellAt(point);
    const ground = cell && areas.find(({ rects }) => rects.some((rect) => isIn(rect, ...cell)));
    return (
      boxes.find(({ isName }) => isName)?.place ??
      nearest(boxes.map(({ place }) => place)) ??
      places.find(({ id }) => id === ground?.location_id) ??
      nearest(places.filter((place) => place.kind !== "junction" && gapTo(place) < reach)) ??
      null
    );
  }

  #measure() {
    const whole = this.#boxes ? null : this.#svg.getBoundingClientRect();
    if (!whole?.width) return this.#boxes ?? [];
    const scale = this.drawing.frame.width / whole.width;
    /** @param {Element} element */
    const boxOf = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return new DOMRect((x - whole.x) * scale, (y - whole.y) * scale, width * scale, height * scale);
    };
    const byId = new Map(this.drawing.places.map((place) => [String(place.id), place]));
    const byName = Map.groupBy(this.drawing.places, (place) => place.name);
    this.#boxes = [];
    for (const element of this.#svg.querySelectorAll("[data-id] > :not(title)")) {
      const place = byId.get(element.parentElement?.dataset.id ?? "");
      if (place) this.#boxes.push({ place, box: boxOf(element), isName: false });
    }
    // A world's names lie apart from its markers. Each holds its words as invisible text.
    for (const text of this.drawing.areas.length ? [] : this.#svg.querySelectorAll("text")) {
      const namesakes = byName.get(text.textContent ?? "");
      if (!namesakes) continue;
      const box = boxOf(text);
      /** @param {Place} place */
      const gap = (place) => {
        const [spot, middle] = [this.project({ x: place.map_x ?? 0, y: place.map_y ?? 0 }), middleOf(box)];
        return Math.hypot(spot.x - middle.x, spot.y - middle.y);
      };
      const [place] = namesakes.toSorted((a, b) => gap(a) - gap(b));
      if (gap(place) < box.width + 4 * box.height) this.#boxes.push({ place, box, isName: true });
    }
    return this.#boxes;
  }
}

/**
 * An invisible copy of a picture with only its markers and words, on which the browser measures them.
 * @param {string} source
 */
function skeletonOf(source) {
  const svg = new DOMParser().parseFromString(source, SVG.type).documentElement;
  /** @param {Element} element */
  function prune(element) {
    for (const child of [...element.children]) {
      if (child.matches("defs, title, text, [data-id]")) continue;
      if (child.querySelector("defs, text, [data-id]")) prune(child);
      else child.remove();
    }
  }
  prune(svg);
  svg.setAttribute("style", `${FILL};visibility:hidden`);
  return svg;
}

/** @param {DOMRect} box */
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Rect} rect @param {number} x @param {number} y */
export const isIn = ([left, top, width, height], x, y) => x >= left && y >= top && x < left + width && y < top + height;

/**
 * The name of a cell's terrain, if both the map and the cell are known.
 * @param {MapData | undefined} map @param {Cell | null} cell
 */
export const terrainAt = (map, cell) => map && cell && map.terrain.legend[map.terrain.grid[cell[1]]?.[cell[0]]]?.name;
