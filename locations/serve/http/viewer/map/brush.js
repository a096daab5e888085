// The cells that a square brush covers as it moves.

import { refresh } from "../state/cache.js";
import { state, update } from "../state/store.js";

export class Stroke {
  /** @type {Map<string, Cell>} */
  #cells = new Map();
  /** @type {Cell | null} */
  #last = null;

  /** @param {number} size @param {Drawing["grid"]} grid */
  constructor(size, grid) {
    this.size = size;
    this.grid = grid;
  }

  get cells() {
    return [...this.#cells.values()];
  }

  /**
   * Steps share sides, so that a painted corridor can be walked and a wall has no gaps.
   * @param {Cell | null} goal
   */
  extendTo(goal) {
    const from = this.#last ?? goal;
    this.#last = goal;
    if (!goal || !from) return this;
    let [x, y] = from;
    const [across, down] = [Math.abs(goal[0] - x), Math.abs(goal[1] - y)];
    this.#dab(x, y);
    while (x !== goal[0] || y !== goal[1]) {
      if (x !== goal[0] && Math.abs(goal[0] - x) * down >= Math.abs(goal[1] - y) * across) x += Math.sign(goal[0] - x);
      else y += Math.sign(goal[1] - y);
      this.#dab(x, y);
    }
    return this;
  }

  /** @param {number} middleX @param {number} middleY */
  #dab(middleX, middleY) {
    const reach = this.size >> 1;
    for (let y = Math.max(middleY - reach, 0); y <= Math.min(middleY + reach, this.grid.height - 1); y++) {
      for (let x = Math.max(middleX - reach, 0); x <= Math.min(middleX + reach, this.grid.width - 1); x++) {
        this.#cells.set(`${x},${y}`, [x, y]);
      }
    }
  }
}

/** @param {Cell[]} cells @param {string | null} color @returns {Mark} */
export const strokeMark = (cells, color) => ({ look: "stroke", color, rects: cells.map(([x, y]) => [x, y, 1, 1]) });

/**
 * A tool whose strokes stay on show until the picture has caught up.
 * @param {string | null} color @param {(cells: Cell[]) => Promise<unknown>} store @returns {Tool}
 */
export function brushTool(color, store) {
  /** @param {Cell[]} cells */
  async function stroke(cells) {
    const mark = strokeMark(cells, color);
    update({ strokes: [...state.strokes, mark] });
    if (await store(cells)) await refresh();
    update({ strokes: state.strokes.filter((each) => each !== mark) });
  }
  return { brush: { size: state.brushSize, color, stroke } };
}
