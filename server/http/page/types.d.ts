// What the API answers (api/openapi.json), what shared/viewer gives, and the page's own shapes.

type Child = Node | string | number | false | null | undefined | Child[];
type Pair = [number, number];

interface Address { path: string[]; query: URLSearchParams }
interface View {
  title: string;
  content: Child;
  /** Called every few seconds. */
  refresh?: () => unknown;
  /** Called in place of making the view again, when only the page of its list has changed. */
  turn?: () => unknown;
  close?: () => void;
}
/** A heading, the cells' classes, and what a row shows there. */
type Column<Row> = [string, string, (row: Row) => Child];

interface Paged { has_more: boolean; next: string | null }
interface Rules { mode: string; lives: number; speed: number }
interface Player { name: string; key: string; fingerprint: string; bot: boolean; spectator?: boolean }
interface Status {
  name: string; message_of_the_day: string; version: string; port: number; public_host: string;
  is_member: boolean; identity: string; has_password: boolean; phase: string; healthy: boolean;
  uptime_seconds: number; players: number; max_players: number; rooms: number; running_matches: number;
  levels: { id: string; title: string }[];
}
interface Room extends Rules {
  name: string; playing: boolean; locked: boolean; members: number; capacity: number;
  level_title: string; players: Player[];
}
interface Board extends Rules { id: string; level: string; level_title: string; terms: string; size: number }
interface Match extends Rules {
  id: string; level: string; level_title: string; seed: number; started_at: number; seconds: number;
  players: number; witness: string; has_replay: boolean;
}
interface Run extends Player {
  match: string; slot: number; board: string; level_title: string; started_at: number; progress: number;
  hits: number; dashes: number; place: number; struck: boolean; rank: number; status_text: string;
  has_replay: boolean;
}

interface Moderator { name: string; role: string; flags_waiting: number; reports_waiting: number }
interface ReviewedRun extends Run {
  run: string; cleared: boolean; flags: { kind: string; detail: string; resembles: string | null }[];
}
interface SaidLine { at: number; room: string; speaker: Player; text: string }
interface PlayerReport {
  number: number; at: number; is_open: boolean; server: string; room: string; reporter: Player;
  accused: Player; cause: string; comment: string; match: string | null; tick: number; chat: SaidLine[];
}
interface Decision {
  number: number; action: string; subject: string; who: string; at: number; reason: string;
  until: number | null; undoes: number | null; undone: boolean;
}
interface Dossier extends Paged {
  key: string; fingerprint: string; runs: ReviewedRun[]; decisions: Decision[]; reports: PlayerReport[];
  chat: SaidLine[];
}
interface LiveRoom {
  name: string; level_title: string; playing: boolean; private: boolean;
  players: (Player & { muted: boolean })[];
}
interface ServerRooms { id: string; name: string; rooms: LiveRoom[] }

interface Inspection {
  verdict: string; reason: string; first_bad_tick: number | null; signer?: string; ticks: number | null;
  final_hash: string | null;
  header: (Rules & { match: string; level: string; level_title: string; seed: number }) | null;
  players: { name: string; key: string; bot: boolean; hits: number; progress: number }[];
  flags: { kind: string; slot: number; message: string; ticks: number[] }[];
  hits: { tick: number; slot: number; hazard: string }[];
}
interface Opened { report: Inspection; canShow: boolean }
interface Avatar {
  position: Pair; status: string; lives: number; hits: number; was_hit: boolean; is_dashing: boolean;
  direction: Pair; cursor: Pair | null; holds_dash: boolean; is_filled: boolean;
}
interface SceneText {
  text: string; size: Pair; smallest: number; largest: number; across: CanvasTextAlign; down: string;
  wraps: boolean;
}
interface Picture {
  tick: number; background: number[]; center: Pair; heading: Pair; size: Pair; body_size: number;
  hitbox_radius: number; avatars: Avatar[]; texts: SceneText[]; meshes: number[][];
  /** The first `seen` strokes are drawn, and the rest are colliders. */
  seen: number; strokes: Float32Array;
}
type Question =
  | { module: WebAssembly.Module; inputs: Uint8Array[] }
  | { tick: number; followed: number };

interface ViewerExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(input: number, size: number): number;
  open(): number;
  show(tick: number, followed: number): void;
  text(): number; textSize(): number; strokes(): number; strokeCount(): number;
}

declare var trustedTypes: undefined | {
  createPolicy(name: string, rules: { createScriptURL(url: string): string }): {
    createScriptURL(url: string): string;
  };
};
