// The API's answers, as far as the pages read them.

type Role = "none" | "viewer" | "signer" | "lead" | "admin";
type Point = [number, number];

interface Account { name: string; roles: Record<string, Role>; csrf?: string }
interface Job { job: string; job_id: string; practice: boolean; role: Role }
interface Status extends Job {
  links: number; rival_plans: number; files_awaited: number; root: string;
  ends: Record<string, number>; same_site_as: Job[]; out_of_scope: string[];
}

/** What a page is drawn for. */
interface Context {
  account: Account;
  job: Job | undefined;
  query: URLSearchParams;
  /** The job's own routes start with this; with no job it is empty. */
  base: string;
  /** The account is an administrator of all jobs. */
  runsServer: boolean;
  may(role: Role): boolean;
  link(page: string, query?: Record<string, string | null | undefined>): string;
  redraw(): Promise<void>;
  onKey?: (key: string) => (() => void) | undefined;
}

interface Place { hall: string | null; cabinet: string | null; device: string | null; slot: string | null; port: string | null }
interface End extends Place {
  cable: string; end: string; face: string; state: string; level: string | null;
  concern: string | null; owner: string | null; why: string; counted: boolean;
  pair?: Pair; reason?: string | null; ordered_by?: string | null;
}
/** Two passes that seem to show the same ferrule. */
interface Pair { id: string; other_cable: string; passes: string[] }
interface Stuck {
  blocked: (End & { reason: string; photo: string | null; by: string | null; time: string })[];
  moved: (End & { text: string })[];
}
interface Assignment {
  hall: string | null; cabinet: string | null; device: string | null; column: string | null; value: string | null;
  person: string; text: string; plugs: number; done: number;
}
interface Remedy {
  text: string; advice: string; owner: string | null; moves: { cable: string; end: string; from: string; to: string }[];
}
interface Queue { waiting: End[]; rework: End[]; remedies: Remedy[]; flags: { flag: string; text: string; cables: number }[] }
interface Cabinet { hall: string | null; cabinet: string | null; ends: Record<string, number>; levels: Record<string, number> }
interface Site { cabinets: Cabinet[]; target_level: string }
interface RackPort { name: string; state: string; port_state: string; blocked: boolean; ends: End[] }
interface RackDevice {
  name: string | null; rack_unit: string | null; unit: number | null;
  cages: { name: string; short_name: string; ports: RackPort[] }[];
}
interface Pace {
  day: string; plugs: number; done: number; finishes_on: string | null; due_on: string | null; days_late: number | null;
  text: string; days: Record<string, number>;
}
interface Warning {
  id: string; what: string; lot: string | null; hall: string | null; cabinet: string | null; held: boolean; needs_lead: boolean;
  inspected: number; failed: number; others_inspected: number; others_failed: number; title: string; text: string; advice: string;
}
interface Lot { lot: string; parts: number; held: boolean }

interface Finding { size_um: number; center_px: Point; fails: boolean; path_px?: Point[] }
interface Fiber { position: number | null; center_px: Point | null; radii_px: Point; verdict: string; findings: Finding[] }
interface Grade {
  verdict: string; reasons: string[]; um_per_px: number | null;
  zones: { outer_um: number }[]; fibers: Fiber[]; debris: Finding[];
}
interface Attempt {
  event: string; grade: Grade; changes: { change: string; position: number | null; text: string }[];
  /** Stands in place of its number. */
  title?: string;
}
interface Face {
  end: string; face: string; state: string; concern: string | null; text: string; inspection: string | null; attempts: Attempt[];
  ferrule: number | null; decides: boolean;
}
interface RecordedEvent {
  id: string; kind: string; by: string | null; time: string; text: string; end?: string; face?: string;
  withdrawn: string | null; without_effect: string | null; incomplete: boolean; cleaned_first?: boolean;
  pictures?: string[]; files?: string[]; file_name?: string | null; plot: string | null; device: string | null;
  can_be_withdrawn: boolean;
  verdict?: string; reasons?: string[]; scope?: string; by_probe?: boolean; probe_serial?: string | null;
  report?: { inspection: string; verdict: string | null };
}
interface Test { test: string; outcome: string; text: string; limit: string | null; shortfalls: { text: string }[] }
interface Cable {
  id: string; link: string | null; level: string | null; fiber: string | null; length_m: number | null; serial: string | null;
  ends: Record<string, Place & { ferrules: number }>; faces: Face[]; events: RecordedEvent[]; tests: Record<string, Test>;
  lacks: { level: string; text: string }[]; flag_texts: string[]; same_plug_as: string[]; link_cables: string[];
  fault_search: string | null; seal: string; type_text: string; legs: string[]; details: Record<string, string>; in_scope: boolean;
  same_plug_checked?: string;
}

interface Rate { name: string | null; inspected: number; passed_first_time: number }
interface Plots { days: { day: string; passed: number }[]; cabinets: Rate[]; lots: Rate[]; scopes: Rate[] }
interface Device {
  key: string; fingerprint: string; name: string; lead: boolean; revoked: boolean; last_sync: string | null; by: string | null;
  made_job: boolean; jobs?: string[] | null;
  clock_skew_s: number | null; unsent: number | null; unsent_files: number | null;
}
interface Invitation { id: string; name: string | null; lead: boolean; jobs: string[] | null; until: string }
interface Upload { event: string; text: string; by: string | null; time: string }
interface Person { name: string; role: string; badge: boolean; retired: boolean }
interface Setting {
  name: string; title: string; topic: string; value: string; choices: string[]; choice_titles: Record<string, string>;
  free: boolean; list: boolean; detail: boolean;
}
interface Policy { settings: Setting[]; logo: string | null }
interface Token { id: string; label: string; read_only: boolean; made: string }

interface Signature {
  level: string; party: string | null; signer: string; by: string; time: string; hall: string | null; cabinet: string | null;
  event: string; clean: boolean; text: string; exceptions: number; resolved_items: number;
}
interface OpenItem {
  what: string; id: string; cable: string | null; title: string; text: string;
  resolution: string | null; resolved_by: string | null; own_resolution: boolean;
}
interface OpenItems { open: OpenItem[]; count: number; unresolved: number }
interface WaitingFile { id: string; name: string; why: string; url: string }
interface Readiness {
  target_level: string; links: number; verdicts: Record<string, number>; unsigned: number; signed_as_exceptions: number;
  unresolved_items: number; signed_off: boolean; final: boolean;
}
interface Download {
  id: string; what: string; cabinet: string | null; title: string; by: string; time: string; state: string; share: number;
  text: string | null; name: string | null; bytes: number | null; draft: boolean | null; outdated: boolean; url: string | null;
}
interface SignatureDraft {
  links: number; accepted_plugs: number; basis: string; below: { link: string; lacks: string; resolution: string | null }[];
  out_of_scope: string | null;
  open: OpenItem[];
  devices: { name: string; last_sync: string | null; last_work: string | null; unsent: number | null; revoked: boolean }[];
}

interface Problem { row: number | null; sheet: string | null; message: string }
interface Layout {
  sheet: string | null; encoding: string | null; header_row: number | null; skipped: string | null;
  columns: { column: string; header: string | null; field: string | null }[];
}
interface Question {
  id: string; text: string; left_out: boolean; must_be_answered: boolean; answer: string | null;
  choices: { id: string; text: string }[]; rows: Problem[];
}
interface TableReport {
  error?: string; text?: string; job_id?: string; fields: string[]; repeatable?: string[]; mapping: Layout[]; problems: Problem[];
  preview?: { id?: string; text: string }[]; changes?: { text: string }[]; basis?: string;
  questions?: Question[]; left_out_text?: string | null;
}
interface AttachedFile {
  file: string; summary: string; status: string; outcome: string | null; problems: Problem[]; unread: string[];
  results: { cable: string; test: string | null; text: string; limit: string | null }[];
}
interface Operation {
  summary: string; description: string; parameters: { name: string; in: string }[];
  requestBody?: { content: Record<string, { schema: { properties: Record<string, unknown> } }> };
  responses: Record<string, { description?: string }>;
}
