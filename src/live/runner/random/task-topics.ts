import fc from "fast-check";
import { roleName, toolNames } from "./role-topics.ts";
import { type Topic, topic } from "./topic.ts";

const someOf = (values: string[]): fc.Arbitrary<string[]> =>
  fc.array(fc.constantFrom(...values), { maxLength: 4 });

const lists = fc.record({
  tools: someOf(toolNames),
  extensions: someOf(["npm:a", "npm:a@2", "git:b", "/opt/c"]),
  skills: someOf(["a", "b", "c"]),
});

const folders = topic(
  {
    id: "strict-roles/role-defaults/random-folders",
    needs: "strict-roles/sources/built-ins-without-a-folder",
  },
  fc.record({
    roleDefaults: lists,
    files: fc.array(fc.record({ name: roleName, keys: lists, isBroken: fc.nat(4).map((n) => n === 4) }), {
      maxLength: 4,
    }),
  }),
  async ({ roleDefaults, files }, begin) => {
    const strictRoles = files.map(({ name, keys, isBroken }, index) => ({
      name,
      file: `role-${index}.md`,
      keys: isBroken ? { ...keys, color: "blue" } : keys,
    }));
    const played = await begin({ strictRoles, strictConfig: { value: { roleDefaults } } });
    await played.step({ loadRoleCatalog: {} });
    const { roles } = played.run.latest("loadRoleCatalog");
    const names = [...new Set(files.map(({ name }) => name))];
    return played.end({
      // What the built-in Roles hold is each host's own choice.
      catalogHas: roles
        .filter(({ source }) => source === "user")
        .map(({ name, source, tools, extensions, skills }) => ({ name, source, tools, extensions, skills })),
      catalogLacks: names.filter((name) => !roles.some((role) => role.name === name)),
    });
  },
);

const needs = "direct-tasks/requests-run/launch-single-example";

const schedules = topic(
  { id: "direct-tasks/reads-in-parallel/random-schedules", needs },
  fc.record({
    shape: fc.constantFrom("tasks", "chain"),
    maxSubagents: fc.integer({ min: 1, max: 4 }),
    writer: fc.option(fc.nat(5), { freq: 2 }),
    // One for each task: which of the running workers ends next, and how.
    endings: fc.array(fc.record({ pick: fc.nat(3), fails: fc.nat(3).map((n) => n === 3) }), {
      minLength: 1,
      maxLength: 6,
    }),
  }),
  async ({ shape, maxSubagents, writer, endings }, begin) => {
    const tasks = endings.map((_, index) => ({
      task: `Job ${index}.`,
      access: index === writer ? "write" : "read",
    }));
    const writes = tasks.some(({ access }) => access === "write");
    const played = await begin({ strictConfig: { value: { maxSubagents } } });
    await played.step({ delegateTask: { [shape]: tasks } });
    for (const { pick, fails } of endings) {
      const { workers } = await played.run.perform("watchTasks", {});
      const running = tasks
        .map(({ task }) => task)
        .filter((text) => workers.some((worker) => worker.running && worker.task.includes(text)));
      const worker = running[pick % running.length];
      if (worker === undefined) break;
      played.expect({ workersRunning: running });
      const reply = fails ? { error: "It broke." } : writes ? { completion: "Done." } : { text: "Done." };
      await played.step({ workerReplies: { worker, ...reply } });
    }
    const { peak, workers, results } = await played.run.perform("watchTasks", {});
    return played.end({
      workflowResult: { outcome: results[0]?.outcome, statuses: results[0]?.statuses },
      peakWorkers: peak,
      workersStarted: workers.length,
    });
  },
);

// Only the framing that the document names, and text that is plainly none.
const answerPart = fc.constantFrom(
  ...["word", " ", "\n", "\nHuman:", "\nAssistant:", "<system-reminder>", "</system-reminder>"],
  ...["a Human: b", "<b>", "$&", "$$", "C:\\dir", "{previous}", "日本語"],
);

const answers = topic(
  { id: "direct-tasks/framing-escaped/random-answers", needs },
  fc.array(answerPart, { maxLength: 8 }),
  async (parts, begin) => {
    const played = await begin({});
    await played.step({ delegateTask: { task: "Job A" } });
    await played.step({ workerReplies: { worker: "Job A", text: `FROM ${parts.join("")} UNTIL` } });
    const [result] = (await played.run.perform("watchTasks", {})).results;
    const [answer] = result?.text.match(/FROM .* UNTIL/s) ?? [];
    if (!answer) throw new Error("The reference's result does not hold the worker's answer.");
    return played.end({ workflowResult: { holds: [answer] } });
  },
);

export const taskTopics: Topic[] = [folders, schedules, answers];
