// A trace in words, for the terminal and the page alike.
import type { RequestEvent, Trace, TraceEvent } from "../../../spec/generated/trace.ts";
import { groupBy } from "../../base/group-by.ts";
import { isObject } from "../../base/json.ts";
import { type Ends, ownWordsOf, shorten } from "./shorten.ts";

export interface Lane {
  name: string;
  kind: "test" | "user" | "parent" | "child" | "process";
}

export interface Block {
  title?: string;
  text: string;
  /** What is shown of the text until the reader asks for all. */
  brief: string;
  isShortened: boolean;
}

export interface Row {
  ms: number;
  lane: Lane;
  /** Completes a sentence that begins with the lane's name. */
  says: string;
  blocks: Block[];
  /** Something ended badly or did not come. That need not be the host's fault. */
  isAlarming?: boolean;
  /** It is shown only on demand. */
  isMinor?: boolean;
  /** For the start and the exit of a process. */
  isRunning?: boolean;
}

type Words = Omit<Row, "ms" | "lane" | "blocks"> & { blocks?: Quotation[] };

/** A prompt is mostly Pi's and the host's. */
const promptEnds: Ends = [1, 0];

/** These repeat what a live trace's other events say. */
const summaries = ["role", "launch", "delegate", "basis", "stepDone"];

export const seconds = (ms: number): string => (ms / 1000).toFixed(3);

/** A block before it is shortened. `line` is its text on one line, and `ends` says how much of it to keep. */
type Quotation = Pick<Block, "title" | "text"> & { line?: string; ends?: Ends };

const block = (text: string, title?: string): Quotation => ({ title, text: text.replace(/\n$/, "") });

function dataBlock(value: unknown = null, title?: string): Quotation {
  return { ...block(JSON.stringify(value, null, 2), title), line: JSON.stringify(value) };
}

function requestWords({ pid, model, thinking, tools, messages }: RequestEvent, isFirst: boolean): Words {
  const offered = tools.length > 0 ? `the tools ${tools.join(", ")}` : "no tools";
  const place = pid ? `, from process ${pid}` : ", from inside Pi";
  const level = thinking ? ` (thinking ${thinking})` : "";
  return {
    says: `asks the model ${model}${level}, with ${offered}${isFirst ? place : ""}`,
    blocks: messages
      // The reply above has said it.
      .filter(({ role }) => isFirst || role !== "assistant")
      .map(({ role, text }) => ({ ...block(text, role), ...(role === "system" && { ends: promptEnds }) })),
  };
}

function replyWords(reply: unknown): Words {
  const { text, toolCall, error, ...others } = isObject(reply) ? reply : { text: reply };
  const how = Object.entries(others).map(([key, value]) => ` (${key} ${JSON.stringify(value)})`);
  return {
    says: `gets ${error === undefined ? "a reply" : "an error"} from its model${how.join("")}`,
    blocks: [
      ...[text ?? []].flat().map((each) => block(String(each))),
      ...[toolCall ?? []].flat().map((each) => dataBlock(each, "tool call")),
      ...(error === undefined ? [] : [block(String(error), "error")]),
    ],
    isAlarming: error !== undefined,
  };
}

function wordsOf(event: TraceEvent, isFirstRequest: boolean, isLive: boolean): Words {
  switch (event.kind) {
    case "file":
      return { says: `sets up ${event.path}`, blocks: [block(event.content)] };
    case "step":
      return { says: "begins a step", blocks: [dataBlock(event.step)] };
    case "user":
      return { says: `acts: ${event.act}` };
    case "call":
      return { says: `calls ${event.tool}`, blocks: [dataBlock(event.arguments)] };
    case "told": {
      const what = event.tool ? `${event.isError ? "an error" : "a result"} from ${event.tool}` : "a message";
      return { says: `gets ${what}`, blocks: [block(event.text)], isAlarming: event.isError };
    }
    case "notice":
      return { says: "is shown", blocks: [block(event.text)] };
    case "request":
      return requestWords(event, isFirstRequest);
    case "reply":
      return replyWords(event.reply);
    case "dropped":
      return { says: "stops waiting for its model" };
    case "started":
      return { says: "starts", blocks: [block(event.command)], isRunning: true };
    case "stderr":
      return { says: "writes to standard error", blocks: [block(event.text)] };
    case "exited":
      return { says: `exits with ${event.status}`, isAlarming: event.status !== "0", isRunning: false };
    case "waited":
      return {
        says: `waited in vain for ${event.for}, until ${event.until === "quiet" ? "Pi was quiet" : "the deadline"}`,
        isAlarming: event.until === "deadline",
      };
    case "observed":
      return isObject(event.input) && event.input.control
        ? { says: "ends a control run, which the judge compares with the first" }
        : {
            says: `observes ${event.operation}`,
            blocks: [dataBlock(event.input, "asked"), dataBlock(event.output, "seen")],
            isMinor: event.operation === "stepDone" || (isLive && summaries.includes(event.operation)),
          };
    case "ended":
      return {
        says: `ends with the result ${event.status}`,
        blocks: [block(event.message)],
        isAlarming: true,
      };
  }
}

/** A process that is one child's own is in that child's lane. */
function lanesOfProcesses(events: TraceEvent[]): Map<number, Lane> {
  const lanes = new Map<number, Lane>();
  for (const { pid, command } of events.filter((event) => event.kind === "started")) {
    const program = /[\w.+-]*(?=\W*$)/.exec(command.split(" ", 1)[0]?.slice(-80) ?? "")?.[0];
    lanes.set(pid, { name: `${program?.slice(0, 12) || "process"} ${pid}`, kind: "process" });
  }
  const requests = events.filter((event) => event.kind === "request");
  for (const [pid, [{ child }, ...later]] of groupBy(requests, ({ pid }) => pid))
    if (pid && later.every((each) => each.child === child)) lanes.set(pid, childLane(child));
  return lanes;
}

const childLane = (child: number): Lane => ({ name: `child ${child}`, kind: "child" });

function laneOf(event: TraceEvent, ofProcesses: Map<number, Lane>): Lane {
  if ("child" in event) return childLane(event.child);
  if ("pid" in event) return ofProcesses.get(event.pid) ?? { name: `process ${event.pid}`, kind: "process" };
  if (event.kind === "call" || event.kind === "told") return { name: "parent", kind: "parent" };
  const kind = event.kind === "user" || event.kind === "notice" ? "user" : "test";
  return { name: kind, kind };
}

/** A host that polls runs one command again and again. These are the later runs that ended well and said nothing. */
function repeatedProcesses(events: TraceEvent[]): Set<number> {
  const starts = events.filter((event) => event.kind === "started");
  const again = [...groupBy(starts, ({ command }) => command).values()].flatMap((all) => all.slice(1));
  const ended = new Set(
    events.flatMap((each) => (each.kind === "exited" && each.status === "0" ? each.pid : [])),
  );
  for (const event of events)
    if (event.kind === "stderr" || event.kind === "request") ended.delete(event.pid ?? 0);
  return new Set(again.map(({ pid }) => pid).filter((pid) => ended.has(pid)));
}

export function rowsOf({ events }: Trace): Row[] {
  const ofProcesses = lanesOfProcesses(events);
  const repeated = repeatedProcesses(events);
  const isLive = events.some(({ kind }) => kind === "call");
  const ownWords = ownWordsOf(events);
  const asked = new Set<number>();
  return events.map((event) => {
    const isFirstRequest = event.kind === "request" && !asked.has(event.child);
    if (event.kind === "request") asked.add(event.child);
    const { blocks = [], ...words } = wordsOf(event, isFirstRequest, isLive);
    return {
      ms: event.ms,
      lane: laneOf(event, ofProcesses),
      blocks: blocks.map(({ title, text, line = text, ends }) => {
        const brief = shorten(line, ownWords, ends);
        return { title, text, brief: brief || "[no text]", isShortened: brief !== line };
      }),
      isMinor: "pid" in event && repeated.has(event.pid ?? 0),
      ...words,
    };
  });
}

/** What a reader must know before the first row. */
export function caveatsOf({ isWarm, isCut }: Trace): string[] {
  return [
    ...(isWarm ? ["Pi had served other experiments, so its start is not shown."] : []),
    ...(isCut ? ["The trace went past its size limit, and later events are missing."] : []),
  ];
}
