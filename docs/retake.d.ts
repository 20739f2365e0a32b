// What a Retake script can use. See scripting.md.
// Places are metres east (x) and north (z) of the map's south-west corner.
// Angles are degrees from north towards east.

/** Shared by all the scenario's scripts, and saved with the game. Conditions can only read it. */
declare let state: Record<string, any>;

declare const world: Retake.World;

declare namespace Retake {
  interface World {
    /** The tick that this step started from, as a `time` condition sees it. */
    readonly tick: number;
    /** The same in seconds. */
    readonly time: number;

    /** Copies of the entities that match, in the order of their ids. */
    entities(filter?: Filter): Entity[];
    /** By id or UUID. Null if it is gone. */
    entity(id: string): Entity | null;
    /** How many entities match. Far cheaper than listing them. */
    count(filter?: Filter): number;
    /** The units that walked into a region in this step. */
    entered(crossing: Crossing): Entity[];
    /** The units that walked out of a region in this step. */
    left(crossing: Crossing): Entity[];
    /** Whether a condition holds now. */
    holds(condition: Condition): boolean;
    /** The players' numbers, without nature. */
    players(): number[];
    /** Null for nature, and for a number that no player has. */
    player(player: number): Player | null;
    /** The ground's height in metres, at the nearest place on the map. */
    height(x: number, z: number): number;
    /** What covers the ground, at the nearest place on the map. */
    ground(x: number, z: number): Ground;
    /** The length of the map's side and the height of its water, in metres. */
    map(): { size: number; water_level: number };
    /** Null if there is no such region. */
    region(name: string): Region | null;
    /** 0 if it was never set. */
    variable(name: string): number;
    /** Null until the objective has been added. */
    objectiveState(name: string): ObjectiveState | null;

    /** Creates entities round a place, free of cost, and gives their ids. */
    spawn(spawn: Spawn): string[];
    /** Orders units as their owners would. */
    order(order: Order): void;
    /** Takes entities off the map. This is not a death. */
    remove(filter: Filter): void;
    /** Hands entities to another player. */
    changeOwner(change: { who: Filter; player: number }): void;
    /** Adds whole units to a player's stock, or takes from it down to 0. */
    resources(change: { player: number } & Partial<Record<Resource, number>>): void;
    /** Changes a stance, with `mutual` both ways. */
    diplomacy(change: { player: number; towards: number; stance: Stance; mutual?: boolean }): void;
    /** Shows a text to everyone, or to one player. */
    message(message: string | { text: string; player?: number }): void;
    /** Adds an objective, or changes the one of that name. */
    objective(objective: { name: string; text?: string; state?: ObjectiveState; player?: number }): void;
    /** Fades the light. */
    lighting(fade: { to: Lighting; seconds?: number }): void;
    /** Plays a cinematic, in place of any other. */
    cinematic(cinematic: string | { name: string }): void;
    /** Jumps to a track of the playlist. An empty name is silence. */
    music(track: string | { track?: string }): void;
    /** Lets a trigger fire, even if it has fired before. */
    enable(trigger: string | { trigger: string }): void;
    /** Keeps a trigger from firing. */
    disable(trigger: string | { trigger: string }): void;
    /** Decides the game. With only `losers`, the others play on. */
    endGame(result: { winners?: number[]; losers?: number[] }): void;
    /** Sets a 32-bit integer variable, adds to it, or both. */
    setVariable(change: { name: string; set?: number; add?: number }): void;
  }

  type Kind = "unit" | "building" | "feature" | "decoration";
  type Resource = "food" | "wood" | "stone" | "metal";
  type Stance = "enemy" | "neutral" | "ally";
  type ObjectiveState = "open" | "done" | "failed";
  type Ground = "grass" | "dirt" | "sand" | "rock" | "snow" | "forest" | "road" | "mud" | "lava";

  interface Place {
    x: number;
    z: number;
  }

  interface Entity extends Place {
    /** 16 hexadecimal digits, which stay the same for its whole life. */
    id: string;
    template: string;
    kind: Kind;
    /** 0 is nature. */
    player: number;
    angle: number;
    /** In hit points. */
    health: number;
    full_health: number;
    /** Units only. */
    task?: "idle" | "move" | "attack-move" | "attack" | "gather" | "return" | "build";
    /** Buildings and features only. False for a foundation. */
    built?: boolean;
  }

  interface Player extends Record<Resource, number> {
    player: number;
    population: number;
    population_limit: number;
    /** The players that this one treats as allies. */
    allies: number[];
    enemies: number[];
    fate: "playing" | "won" | "defeated";
  }

  /** A circle or, if it has a width, a rectangle round its centre. */
  interface Region extends Place {
    radius: number;
    width: number;
    depth: number;
  }

  /** With no `entities`, `template`, `class` or `kind`, it picks among units and buildings. */
  interface Filter {
    /** Ids or UUIDs. An empty list matches nothing. */
    entities?: string[];
    player?: number;
    template?: string;
    class?: string;
    kind?: Kind;
    region?: string;
  }

  interface Crossing {
    region: string;
    who?: Filter;
  }

  /** Inclusive. */
  interface Bounds {
    at_least?: number;
    at_most?: number;
  }

  type Condition =
    | { time: { tick: number } }
    | { interval: { ticks: number; first?: number } }
    | { enter: Crossing }
    | { leave: Crossing }
    | { death: Filter }
    | { count: { of?: Filter } & Bounds }
    | { resources: { player: number; resource: Resource } & Bounds }
    | { research: { player: number; technology: string } }
    | { variable: { name: string; equals?: number } & Bounds }
    | { all: { conditions: Condition[] } }
    | { any: { conditions: Condition[] } }
    | { not: Condition };

  interface Spawn extends Place {
    template: string;
    /** Left out: nature. */
    player?: number;
    /** Left out: 1. */
    count?: number;
    angle?: number;
    /** Where the new units fight their way to. */
    attack_move?: Place;
  }

  type Order = { who: Filter } & (
    | { move: Place }
    | { attack_move: Place }
    | { attack: Filter }
    | { gather: Filter }
    | { stop: {} }
  );

  /** Each part is from 0 to 255. */
  interface Colour {
    r: number;
    g: number;
    b: number;
  }

  interface Lighting {
    sun?: Colour;
    ambient?: Colour;
    sun_elevation?: number;
    sun_azimuth?: number;
  }
}
