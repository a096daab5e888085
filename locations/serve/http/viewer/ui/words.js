// Numbers and places in words.

/** @param {number} hours */
export function duration(hours) {
  if (hours < 1 / 60) return `${Math.round(hours * 3600)} s`;
  return hours < 0.99 ? `${Math.round(hours * 60)} min` : `${hours.toFixed(1)} hours`;
}

/** @param {number} metres */
export const distance = (metres) => (metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(1)} km`);

/** @param {Place} place */
export const kindOf = (place) => (place.secret ? `secret ${place.kind}` : place.kind);

/**
 * A name, after the number that the map's key gives it.
 * @param {Place} place
 */
export const numbered = ({ name, number, kind }) => (number === null || kind === "level" ? name : `${number}. ${name}`);

/**
 * An identifier as a label: `secret_door` becomes `Secret door`.
 * @param {string} name
 */
export const titled = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/**
 * The parts that are there, in one line.
 * @param {unknown[]} parts
 */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * The items of a list that was typed with commas.
 * @param {string} text
 */
export const listed = (text) =>
  text
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);
