// Which part of a picture is in the window, and how large.

const MARGIN = 12;
/** The most screen pixels to a cell's side, or else to a unit of the picture. */
const [CLOSEST_CELL, CLOSEST_UNIT] = [64, 3];

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  /** Whether it shows the whole picture, and goes on doing so when the window changes. */
  isFitted = true;

  /** @param {import("./picture.js").Picture} picture @param {{width: number, height: number}} window */
  constructor(picture, window) {
    this.picture = picture;
    this.window = window;
    this.fit();
  }

  get middle() {
    return { x: this.window.width / 2, y: this.window.height / 2 };
  }

  /** The picture's units to a cell's side. */
  get #cell() {
    const [a, b] = this.picture.drawing.frame.matrix;
    return Math.hypot(a, b);
  }

  get pixelsPerCell() {
    return this.#cell * this.scale;
  }

  get #fittingScale() {
    const { width, height } = this.picture.drawing.frame;
    const room = (/** @type {number} */ side) => Math.max(side - 2 * MARGIN, MARGIN);
    return Math.min(room(this.window.width) / width, room(this.window.height) / height);
  }

  /** @param {Point} point */
  toScreen = ({ x, y }) => ({ x: x * this.scale + this.x, y: y * this.scale + this.y });

  /** @param {Point} point */
  toPicture = ({ x, y }) => ({ x: (x - this.x) / this.scale, y: (y - this.y) / this.scale });

  fit() {
    const { width, height } = this.picture.drawing.frame;
    this.centre({ x: width / 2, y: height / 2 }, this.#fittingScale);
    this.isFitted = true;
  }

  /** @param {Point} point @param {number} scale */
  centre(point, scale = this.scale) {
    this.#aim(this.middle.x - point.x * scale, this.middle.y - point.y * scale, scale);
  }

  /**
   * Take another picture of the same map, or another window, and stay on the same ground.
   * @param {Camera["picture"]} picture @param {Camera["window"]} window
   */
  adopt(picture, window) {
    const [ground, { pixelsPerCell }] = [this.picture.unproject(this.toPicture(this.middle)), this];
    Object.assign(this, { picture, window });
    if (this.isFitted) this.fit();
    else this.centre(new DOMMatrix(picture.drawing.frame.matrix).transformPoint(ground), pixelsPerCell / this.#cell);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.#aim(this.x + dx, this.y + dy, this.scale);
  }

  /** @param {number} factor @param {Point} about */
  zoom(factor, about = this.middle) {
    const scale = clamp(this.scale * factor, this.#fittingScale / 2, Math.max(CLOSEST_CELL / this.#cell, CLOSEST_UNIT));
    const fixed = this.toPicture(about);
    this.#aim(about.x - fixed.x * scale, about.y - fixed.y * scale, scale);
  }

  /**
   * The picture never leaves the middle of the window.
   * @param {number} x @param {number} y @param {number} scale
   */
  #aim(x, y, scale) {
    const [{ width, height }, { middle }] = [this.picture.drawing.frame, this];
    this.x = clamp(x, middle.x - width * scale, middle.x);
    this.y = clamp(y, middle.y - height * scale, middle.y);
    this.scale = scale;
    this.isFitted = false;
  }
}
