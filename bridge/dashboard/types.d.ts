/** What the service tells the page. Lengths are in the scene's pixels. */

type Point = [x: number, y: number];
type Box = [left: number, top: number, right: number, bottom: number];
type Pen = CanvasRenderingContext2D;
type Word = string | number | Line | Word[];
type State = "observed" | "hidden" | "undetected" | "unnoticed";
/** A document in Foundry's stored shape, or a message of the link. */
type Data = Record<string, any>;

interface Line { code: string; args: Record<string, Word> }
/** What the pointer holds on the map. Its points are on the canvas. */
interface Grip { move: (at: Point) => void; drop?: () => void; click?: (at: Point) => void }
interface World { table: string; title: string; scenes: { id: string; name: string }[] }

interface Scene {
  id: string;
  name: string;
  rules: string;
  box: Box;
  /** Where its picture lies. */
  map: Box;
  space: number;
  /** The feet in one of the scene's own units. */
  unitFeet: number;
  grid: "square" | "hex-rows" | "hex-columns" | "gridless";
  /** The centre of one grid space. */
  origin: Point;
  level: string | null;
  darkness: number;
  ambient: string | null;
  isUnlit: boolean;
  light: { dot: number; columns: number; rows: number };
}

interface Part { levels: string[] }
interface Wall extends Part { c: Box; kind: string }
interface Lamp extends Part { x: number; y: number; darkness: boolean }
interface Zone extends Part { cover: number | null; noisy: boolean; obscured: string | null; path: string; centre: Point | null }

interface Token extends Part {
  name: string;
  x: number;
  y: number;
  z: number;
  width: number;
  height: number;
  facing: number;
  visionAngle: number;
  side: "friendly" | "hostile" | "neutral";
  alertness: "high" | "low" | "careless" | null;
  busy: boolean;
  offStage: boolean;
  sneak: { result: number | null; initiative?: number | null } | null;
  pins: Record<string, State>;
}

/** The selected token's numbers. A sense's range is in feet, or null where it has no limit. */
interface Sheet {
  token: string;
  passive: number;
  wis: number;
  isProficient: boolean;
  perceptionDc: number;
  stealth: number;
  size: string;
  senses: Record<string, number | null>;
  keen: string[];
  features: string[];
}

interface Cell { state: State; stealth: number | null; perception: number | null; isInReach: boolean }
/** `cells` is by target, and then by observer. */
interface Verdicts { targets: string[]; cells: Record<string, Record<string, Cell>>; isCut: boolean }

interface Pair extends Cell {
  observer: string;
  target: string;
  light: string;
  reasons: Line[];
  canPin: boolean;
  lines: { to: Point; stoppedBy: string | null; stoppedAt: Point | null }[];
}

interface Finding {
  number: number;
  time: number;
  scene: string;
  observer: string;
  target: string;
  observerName: string;
  targetName: string;
  how: Line | null;
}

/** 0 where no roll is needed, and null where none would do. */
type Need = number | null;

interface Heat {
  token: string;
  to: Point | null;
  lines: Line[];
  data: null | {
    size: number;
    shape: string;
    partial: boolean;
    result: number | null;
    foundBy: string[];
    spaces: [x: number, y: number, need: Need][];
    route: Route | null;
  };
}

/** `opensAt` has, for each door, the index of the point that the step through it leaves. */
interface Route { points: Point[]; need: Need; doors: string[]; opensAt: number[]; isWalked?: boolean }

/** The page waits for places on the map. With `finish`, for as many as the GM likes. */
interface Picking {
  prompt: Line;
  scene: string;
  cursor: Point;
  pick: (point: Point) => void;
  finish?: () => void;
  cancel?: () => void;
}

interface CardButton { label: Line; action: string; tokens: string[]; args: Data }

interface Card {
  id: string;
  scene: string;
  lines: Line[];
  buttons: CardButton[];
  table?: Word[][];
  /** A sign's, by which it is rewritten. */
  key?: string;
  /** The character whose player would read it, in place of the GM. */
  reader?: string;
  isRefusal?: boolean;
  /** The indices of the buttons that are spent. */
  used: number[];
}

interface Wish {
  table: string | null;
  scene: string | null;
  selected: string | null;
  pair: [observer: string, target: string] | null;
  viewAs: boolean;
  heat: boolean;
  to: Point | null;
}
