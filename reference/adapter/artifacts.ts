import type { DeliveryProblem } from "../../spec/generated/operations.ts";
import { lockTimes } from "../../spec/profiles/artifacts/protocol.ts";
import { customTypes, manifestRetries } from "../../spec/profiles/delivery/protocol.ts";
import { EventReader } from "../artifacts/event-reader.ts";
import { isObject, type JsonObject } from "../artifacts/json.ts";
import { Problem } from "../artifacts/problem.ts";
import { ArtifactWriter } from "../artifacts/writer.ts";
import { messageOf } from "../catalog/role.ts";
import { readSpawnRequest } from "../delivery/spawn-request.ts";
import { validateArtifactQuery } from "../generated/validators/artifact-query.ts";
import { paneKeys, SimulatedChild, SimulatedJob } from "./artifacts/simulated-children.ts";
import { SimulatedSession } from "./artifacts/simulated-session.ts";
import type { AdapterPart, Folders, Handlers } from "./operations.ts";

// No process here ever lets go of a lock while another waits, so the full wait would change no answer.
lockTimes.timeoutMs = 10;
// Nor does a broken session mend with time.
manifestRetries.longestDelayMs = 1;

function problemOf(error: unknown): DeliveryProblem {
  return { cause: error instanceof Problem ? error.code : "other", message: messageOf(error) };
}

function attempt<T>(action: () => T): { result?: T; problems: DeliveryProblem[] } {
  try {
    return { result: action(), problems: [] };
  } catch (error) {
    return { problems: [problemOf(error)] };
  }
}

const problemsOf = (action: () => void): { problems: DeliveryProblem[] } => ({
  problems: attempt(action).problems,
});
const plain = (records: object[]): JsonObject[] => records.map((record) => ({ ...record }));

const fileHandlers: Handlers = {
  readEvents({ folder, cursor }) {
    const reader = new EventReader(folder, cursor);
    const { records, issues } = reader.poll();
    return {
      events: plain(records.map(({ event }) => event)),
      issues: issues.map((issue) => ({ ...issue })),
      cursor: reader.cursor,
    };
  },
  writeArtifact: ({ folder, start, stage, tool, complete, outcome = "done", message, exit }) =>
    problemsOf(() => {
      const writer = new ArtifactWriter(folder);
      if (start) writer.startTurn(start);
      if (stage !== undefined) writer.stage(stage);
      if (tool) writer.toolActivity(tool, { phase: "start", tool: "bash" });
      if (complete) writer.complete(complete, { outcome, source: "explicit", message });
      if (exit !== undefined) writer.processExited({ exitCode: exit });
    }),
};

function sessionHandlers(folders: Folders, ended: AbortSignal): Handlers {
  let opened: SimulatedSession | undefined;
  const open = (id: string): SimulatedSession => {
    opened?.subagents.coordinator.close();
    opened = new SimulatedSession(id, folders);
    return opened;
  };
  const session = (): SimulatedSession => opened ?? open("first-session");
  ended.addEventListener("abort", () => opened?.subagents.coordinator.close());

  const children = new Map<string, SimulatedChild>();
  const jobs = new Map<string, SimulatedJob>();
  const ownChild = (id: string): SimulatedChild => {
    const child =
      session()
        .subagents.entries()
        .some((entry) => entry.id === id) && children.get(id);
    if (!child) throw new Error(`This session has no sub-agent ${id}.`);
    return child;
  };

  return {
    artifactPlaces: () => ({ sessionId: session().id, ...session().places, entryKeys: paneKeys }),
    readArtifact({ query }) {
      const { result, problems } = attempt(() => {
        if (!validateArtifactQuery(query)) throw new Problem("invalid-request", "The query is not valid.");
        return session().inTurn(() => session().subagents.read(query));
      });
      const { isError = true, text = problems[0]?.message ?? "", summary, details } = result ?? {};
      const { events = [], outputHistory = [] } = details ?? {};
      return {
        isError,
        text,
        summary: { ...summary },
        events: plain(events),
        outputHistory: plain(outputHistory),
        problems,
      };
    },
    loadState() {
      const reading = session().subagents.store.inspect();
      return { state: reading.refusal ? null : { ...reading.state } };
    },
    async deliver() {
      const problems = (await session().deliver()).map(problemOf);
      const { saved, failedSends } = session();
      const dataOf = (type: string): JsonObject[] =>
        saved.flatMap(({ customType, data }) => (customType === type && isObject(data) ? [data] : []));
      const manifests = plain(saved.flatMap(({ manifest }) => manifest ?? []));
      return {
        entries: dataOf(customTypes.entry),
        receipts: dataOf(customTypes.receipt),
        manifests,
        failedSends,
        problems,
      };
    },
    driveParent({ action }) {
      if (action === "busy") session().startTurn();
      else if (action === "idle") session().endTurn();
      else open(action === "reload" ? session().id : action);
      return {};
    },
    breakSession({ fault }) {
      session().fault = fault;
      return {};
    },
    addSessionRecord({ customType, data }) {
      session().append(customType, data);
      return {};
    },
    spawnSubagent({ arguments: args, source = "interactive", failsAtStart }) {
      const spawn = (): { id: string; folder?: string } => {
        const request = readSpawnRequest({ task: "Do the job.", ...args });
        if (source !== "interactive") {
          const job = new SimulatedJob(session().subagents, request, source);
          jobs.set(job.member.sourceId, job);
          return { id: job.member.sourceId };
        }
        const child = new SimulatedChild(session().subagents, request);
        children.set(child.id, child);
        if (failsAtStart) child.writer.processExited({ exitCode: 1 });
        else child.startTurn();
        return { id: child.id, folder: child.writer.folder };
      };
      const { result, problems } = attempt(() => session().inTurn(spawn));
      return { ...result, problems };
    },
    endSubagentTurn({ id, ...ending }) {
      (children.get(id) ?? jobs.get(id))?.endTurn(ending);
      return {};
    },
    messageSubagent: ({ id }) => problemsOf(() => ownChild(id).startTurn()),
    cancelSubagent({ id }) {
      const { problems } = attempt(() => ownChild(id).cancel());
      return { isGone: children.get(id)?.writer.turns().exit !== undefined, problems };
    },
    collectResult: ({ id }) =>
      problemsOf(() => {
        const job = jobs.get(id);
        if (!job) throw new Error(`There is no job ${id}.`);
        session().subagents.coordinator.consume(job.member);
      }),
  };
}

export const artifactsPart: AdapterPart = {
  profiles: ["artifacts", "delivery"],
  begin: (folders, ended) => ({ ...fileHandlers, ...sessionHandlers(folders, ended) }),
};
