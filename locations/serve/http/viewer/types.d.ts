// The shapes of the API's answers and of the viewer's own state. Only the type checker reads this file.

// biome-ignore lint/suspicious/noExplicitAny: JSON whose shape a schema gives only at run time.
type Json = Record<string, any>;
type Query = Record<string, unknown>;
type Cell = [number, number];
type Rect = [number, number, number, number];
type Point = { x: number; y: number };
type Child = import("preact").ComponentChildren;
type Refused = import("./state/api.js").Refused;

interface Session {
  role: "game_master" | "player" | "party";
  world_id: number | null;
  party_id: number | null;
  actor: string;
  compiling: number;
}

interface Place {
  id: number;
  parent_id: number | null;
  slug: string;
  address: string;
  key: string | null;
  name: string;
  kind: string;
  description: string;
  number: number | null;
  map_x: number | null;
  map_y: number | null;
  representation_type: string | null;
  filled_at: string | null;
  attributes: Json;
  secret: boolean;
  locked: boolean;
  needs_map: boolean;
}

interface Drawing {
  location: Place;
  title: string;
  style: string;
  styles: string[];
  frame: { width: number; height: number; matrix: number[] };
  grid: { width: number; height: number; cells_per_tile: number | null; tileset: string | null };
  places: Place[];
  areas: { location_id: number; rects: Rect[] }[];
  svg: string;
  lifts: { x: number; y: number; rows: number[][] } | null;
  levels?: string[];
}

interface MapData {
  width: number;
  height: number;
  terrain: { legend: { name: string }[]; grid: number[][] };
}

interface Edge {
  id: number;
  from_location_id: number;
  to_location_id: number;
  travel_cost: number;
  kind: string;
  secret: boolean;
  closed: boolean;
  requires: string | null;
}

type Position = Point & { location_id: number };
type Leg = { from: Place; to: Place; hours: number; kind: string; edge_id: number | null } & {
  map_id: number | null;
  cells: Cell[];
};
type Route = { from: Place; to: Place; hours: number; days: number; distance_m: number; legs: Leg[] };
type Day = { number: number; distance_m: number; position: Position | null; towards: Place | null };
type Party = { id: number; name: string; location_id: number; position: Position | null; keys: string[] };
type Exit = { edge: Edge; to: Place | null; direction: string | null; hours: number | null };
type Look = { location: Place; ground: Json | null; exits: Exit[]; hidden: { exits: Exit[]; places: Place[] } | null };
type Change = { id: number; at: string; actor: string; summary: string; undone: boolean };
type Paint = { layer: string; name: string; color: string | null };
type Tile = { name: string; base: string; colors: (string | null)[][] };
type GeneratorSummary = { name: string; kind: string; summary: string; fills?: string[]; error?: string };

/** What is known of one request. `data` and `error` are both absent until its first answer. */
type Resource<T> = { data?: T; error?: Refused; loading: boolean };

/** The part of the state that the URL holds. A key that the URL lacks is the empty text. */
type View = Record<typeof import("./state/view.js").KEYS[number], string> & { pins: string[] };
type ViewChange = { [K in keyof View]?: View[K] | number | null };

type Action = { label: string; run: () => unknown };
type Toast = { id: number; text: string; tone: "done" | "warning" | "error"; actions: Action[] };

interface State {
  view: View;
  token: string | null;
  /** Why the sign-in screen is shown, or null if it is not. */
  signIn: "needed" | "refused" | null;
  feed: "connecting" | "live" | "offline";
  /** What each write that has no answer yet is doing. */
  writing: string[];
  compiling: number;
  toasts: Toast[];
  menu: string | null;
  /** Draws the open dialog, from the state as it is then. */
  dialog: ((scene: Scene) => Child) | null;
  /** The text of fields that is typed but not yet stored, by field. */
  drafts: Record<string, string>;
  /** The values of the open dialog's form. */
  form: Json;
  search: string;
  /** The tree's branches that the user has opened or closed, and how many rows each lists. */
  branches: Record<number, number>;
  treeFocus: number | null;
  tool: string | null;
  paint: Paint | null;
  brushSize: number;
  /** How far Advance moves a party, as it was typed. */
  hours: string;
  tile: string | null;
  /** The cells of the strokes that the picture does not show yet. */
  strokes: Mark[];
  /** The part of a world to draw in more detail. */
  closeUp: { subject: string; window: Rect } | null;
  sheet: "half" | "low" | "full";
  historyLength: number;
  /** The secrets of the tokens that this tab has issued, by id. */
  secrets: Record<number, string>;
}

/** What the page shows, derived from the URL and the answers so far. */
interface Scene {
  session: Session;
  /** The query parameters that narrow a read to the audience on show. */
  audience: Query;
  /** Whether the user is a game master, and is not previewing the players' or a party's view. */
  isMaster: boolean;
  /** Whether the page shows a new map that is not stored. */
  isStudio: boolean;
  /** The tabs that this audience has. */
  tabs: ("explore" | "edit" | "play" | "history")[];
  tab: string;
  place?: Place;
  problem?: Refused;
  /** Whether the place in the URL is still being read. */
  isOpening?: boolean;
  /** The locations from the root down to `place`. */
  line: Place[];
  /** The location whose map is on show. */
  mapped?: Place;
  floors: Place[];
  parties: Party[];
  party?: Party;
}

/** Something drawn over the map: at a place, at a point in cells, along cells or over them. */
interface Mark {
  look: string;
  place?: Place;
  at?: Point;
  line?: Cell[];
  rects?: Rect[];
  label?: string;
  color?: string | null;
}

/** What lies under a pointer. */
type Target = { cell: Cell | null; place: Place | null };

/** What pointers do on the map. */
interface Tool {
  tap?: (target: Target) => unknown;
  /** The words and marks for a pointer that hovers there. */
  hover?: (target: Target) => { words?: string[]; marks?: Mark[] } | null;
  /** Makes places draggable. */
  drop?: (place: Place, cell: Cell) => unknown;
  /** Makes a drag paint instead of pan. */
  brush?: { size: number; color: string | null; stroke: (cells: Cell[]) => unknown };
}

/** What a tab shows, and what it does with the map. `pictured` is the route that a downloaded picture should have. */
type Tab = { panel: Child; tool: Tool; marks: Mark[]; prompt?: string; pictured?: Query };

/** What the Play tab shows with one of its tools. */
type PlayMode = (party: Party, scene: Scene, drawing?: Drawing) => Tab;
