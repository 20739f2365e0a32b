// What the C++ beside this folder puts into a page. `run` and Verdict are the
// messages Verdicts and Verdict of verdict.proto, in Retake's JSON form.

interface PageReport {
  run: { shard?: { index: number; count: number }; scenario?: string };
  /** Failures first. */
  entries: Entry[];
}

interface Entry {
  verdict: Verdict;
  /** Why it was not played for the page, or else empty. */
  excuse: string;
  course: Course | null;
}

interface Verdict {
  file: string;
  ok: boolean;
  outcome: string;
  message: string;
  ticks_checked: number;
  final_hash?: string;
  failure_tick?: number;
  fields_tick?: number;
  fields: { name: string; recorded?: string; played?: string }[];
  fields_total: number;
  expectations: { text: string; ok: boolean; tick?: number; message: string }[];
  impact?: Impact;
  rules?: { game: string; version: number; tick_ms: number };
}

interface Impact {
  first_difference?: number;
  changes: { kind: string; tick: number; text: string }[];
  first_fields: string[];
}

interface Course {
  scenario: string;
  take: string;
  note: string;
  markers: { tick: number; name: string; author: string; note: string }[];
  end_tick: number;
  tick_ms: number;
  /** The last tick that the game reached. */
  last_tick?: number;
  happenings?: Happenings;
  tally?: Tally;
  film?: Film;
  /** Why there is no film. */
  no_film?: string;
}

interface Happenings {
  /** How many there were. `rows` may hold fewer. */
  total: number;
  /** Counts in equal slices of the timeline. */
  lanes: { name: string; bins: number[] }[];
  rows: Happening[];
}

interface Happening {
  tick: number;
  lane: number;
  type: string;
  player: number;
  text: string;
  entity: string;
}

interface Tally {
  ticks: number[];
  players: { number: number; name: string; colour: string }[];
  charts: Chart[];
}

interface Chart {
  title: string;
  /** For each player, a value for each tick. */
  lines: number[][];
}

interface Film {
  ticks: number[];
  map: Reel;
  close_up?: Reel;
  /** The close-up's middle and width, and the map's, in metres. */
  crop?: { x: number; z: number; width: number; map_width: number };
}

interface Reel {
  backdrops: string[];
  /** One for each tick of the film. An empty sheet leaves the backdrop as it is. */
  frames: { backdrop: number; sheet: string }[];
}
