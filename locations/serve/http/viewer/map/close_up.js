// Chooses the part of a world that the server draws again, with more places and names, once the camera is close.

import { clamp } from "./camera.js";

/** A close-up of `hex` would have other hexes, and one of `iso` would be a model of its own. */
const FLAT_STYLES = ["parchment", "painted", "political"];
const SHEET_WIDTH = 1840;
/** Windows come in few sizes and positions, so that the server's cache and ours hold them. */
const SIZE_STEP = 1.4;
const POSITIONS = 8;

/**
 * The window to draw, in cells, or null if the whole picture has detail enough. The current one stays while it serves.
 * @param {import("./camera.js").Camera} camera @param {Rect | undefined} current @returns {Rect | null}
 */
export function windowFor(camera, current) {
  const { picture, window, pixelsPerCell } = camera;
  const { location, style, grid, frame } = picture.drawing;
  if (location.representation_type !== "world_map" || !FLAT_STYLES.includes(style)) return null;
  const pixels = Math.max(1300, 1.3 * window.width, 1.9 * window.height);
  const across = Math.round(SIZE_STEP ** Math.ceil(Math.log(pixels / pixelsPerCell) / Math.log(SIZE_STEP)));
  if (SHEET_WIDTH / across < 1.25 * frame.matrix[0]) return null;
  const corners = [
    { x: 0, y: 0 },
    { x: window.width, y: window.height },
  ];
  const [first, last] = corners.map((corner) => picture.unproject(camera.toPicture(corner)));

  /**
   * The start and length along one axis, and whether the current window covers what is seen of it.
   * @param {0 | 1} axis
   */
  function span(axis) {
    const [key, size] = axis ? /** @type {const} */ (["y", grid.height]) : /** @type {const} */ (["x", grid.width]);
    const length = Math.min(Math.ceil(axis ? across / 1.5 : across), size);
    const [low, high, step] = [clamp(first[key], 0, size), clamp(last[key], 0, size), Math.ceil(length / POSITIONS)];
    const start = clamp(Math.round((low + high - length) / 2 / step) * step, 0, size - length);
    return {
      start,
      length,
      isCovered: current?.[axis + 2] === length && current[axis] <= low && high <= current[axis] + length,
    };
  }
  const [x, y] = [span(0), span(1)];
  return current && x.isCovered && y.isCovered ? current : [x.start, y.start, x.length, y.length];
}
