// Formats numbers, times and places as text, and parses typed text.

const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} timestamp */
export const dateAndTime = (timestamp) => DATE_AND_TIME.format(new Date(timestamp));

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
 * The first names, and how many more there are.
 * @param {Place[]} places @param {number} most
 */
export function namesOf(places, most) {
  const names = places.slice(0, most).map(({ name }) => name);
  return names.join(", ") + (places.length > most ? ` and ${places.length - most} more` : "");
}

/**
 * A typed number, or else the text, for the server to refuse in its own words.
 * @param {string} text
 */
export const numberOr = (text) =>
  text.trim() && Number.isFinite(Number(text.replace(",", "."))) ? Number(text.replace(",", ".")) : text;

/**
 * The items of a list that was typed with commas.
 * @param {string} text
 */
export const listed = (text) =>
  text
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);
