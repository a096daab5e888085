// Line icons on a grid of 24 by 24.

import { h } from "../vendor/preact.js";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";
const PATHS = {
  explore: `${RING}M15.5 8.5l-2 5-5 2 2-5z`,
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  play: "M6 21V4M6 5h12l-3 4 3 4H6",
  history: `${RING}M12 7v5l3 2`,
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  eye: "M2 12q10-13 20 0q-10 13-20 0M9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  fog: "M2 12q10-13 20 0q-10 13-20 0M4 20L20 4",
  user: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4 21q1-6 8-6t8 6",
  layers: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  right: "M9 6l6 6-6 6",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  route:
    "M4 19a2 2 0 1 0 4 0a2 2 0 1 0-4 0M16 5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M8 19h8a3.5 3.5 0 0 0 0-7H8a3.5 3.5 0 0 1 0-7h8",
  pointer: "M5 3l14 9-6.5 1.5L9 20z",
  pin: "M12 21c-4-5-7-8-7-11a7 7 0 0 1 14 0c0 3-3 6-7 11zM10 10h4M12 8v4",
  link: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  brush: "M20 4l-9 9M4 20c5 1 8-1 8-4l-3-3c-4 0-2 5-5 7z",
  dice: "M5 4h14l1 1v14l-1 1H5l-1-1V5zM8.5 8.5h.1M15.5 15.5h.1M12 12h.1M15.5 8.5h.1M8.5 15.5h.1",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  camp: "M2 20h20M4 20l8-15 8 15M9 20l3-6 3 6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: PATHS[name] }));
