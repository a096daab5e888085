// Turns the mouse, fingers and keys on an element into pans, zooms, taps, hovers and drags.

const TAP_SLACK = { mouse: 5, touch: 10 };
const [KEY_STEP, FINE_KEY_STEP] = [60, 6];
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @typedef {{move: (to: Point) => void, end: (isDone: boolean) => void}} Drag
 * @typedef {object} Gestures Points are in pixels from the element's corner. With none, its middle is meant.
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, about?: Point) => void} zoom
 * @property {() => void} fit
 * @property {(at?: Point) => void} tap
 * @property {(at: Point | null | undefined) => void} hover Null means that the pointer has left.
 * @property {(from: Point) => Drag | null} grab Claims a drag that would otherwise pan.
 */

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {HTMLElement} element @param {Gestures} on */
export function watchGestures(element, on) {
  /** @type {Map<number, Point>} */
  const held = new Map();
  /** Where a press began, for as long as it may still be a tap. @type {Point | null} */
  let press = null;
  /** @type {Drag | null} */
  let drag = null;
  let mayGrab = false;

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {boolean} isDone */
  function endDrag(isDone) {
    drag?.end(isDone);
    drag = null;
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    held.set(event.pointerId, pointOf(event));
    press = held.size === 1 && !event.button ? pointOf(event) : null;
    mayGrab = !event.shiftKey;
    endDrag(false);
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    const [before, now] = [held.get(event.pointerId), pointOf(event)];
    if (!before) return on.hover(now);
    if (press) {
      if (distance(press, now) < TAP_SLACK[event.pointerType === "touch" ? "touch" : "mouse"]) return;
      drag = mayGrab ? on.grab(press) : null;
      press = null;
      on.hover(null);
    }
    held.set(event.pointerId, now);
    if (drag) return drag.move(now);
    on.pan((now.x - before.x) / held.size, (now.y - before.y) / held.size);
    const other = [...held.values()].find((each) => each !== now);
    if (other && distance(before, other) && distance(now, other)) {
      on.zoom(distance(now, other) / distance(before, other), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    }
  });

  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(ending, (event) => {
      if (held.delete(event.pointerId) && press && ending === "pointerup") on.tap(press);
      press = null;
      endDrag(ending === "pointerup");
    });
  }
  element.addEventListener("pointerleave", () => on.hover(null));
  element.addEventListener("blur", () => on.hover(null));

  /** @param {WheelEvent} event */
  function onWheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    on.zoom(Math.exp(-Math.max(-250, Math.min(250, pixels)) / 500), pointOf(event));
  }
  element.addEventListener("wheel", onWheel, { passive: false });

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, step] = [ARROWS[event.key], event.shiftKey ? FINE_KEY_STEP : KEY_STEP];
    if (arrow) on.pan(arrow[0] * step, arrow[1] * step);
    else if (["+", "=", "-"].includes(event.key)) on.zoom(event.key === "-" ? 1 / 1.4 : 1.4);
    else if (event.key === "0") on.fit();
    else if (["Enter", " "].includes(event.key)) on.tap();
    else return;
    event.preventDefault();
    on.hover(undefined);
  });
}
