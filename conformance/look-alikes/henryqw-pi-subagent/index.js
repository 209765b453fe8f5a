// A look-alike of @henryqw/pi-subagent 27.0.0: direct tasks in Herdr tabs, and the /subagent menu.
import { Type } from "typebox";
import { parseRequest, Request } from "./request.js";
import { demand, findRole, listing, loadLimits } from "./roles.js";
import { closeTab, turnOf } from "./tab.js";
import { Workflow } from "./workflow.js";

const toolsBesideWriter = ["read", "grep", "find", "ls", "subagent_status", "delegate_task"];

const savedTabs = (ctx) =>
  ctx.sessionManager
    .getBranch()
    .flatMap((entry) => (entry.customType === "subagent-direct-tab" ? entry.data : []));

async function choose(ctx, title, rows) {
  const labels = rows.map(([label], index) => `${label} [${index + 1}]`);
  return rows[labels.indexOf(await ctx.ui.select(title, labels))]?.[1];
}

export default function lookAlike(pi) {
  /** Each running workflow, with the promise of its end. */
  const running = new Map();
  let lastNumber = 0;

  const writer = () => [...running.keys()].find(({ writes }) => writes);
  const reserved = (ctx) => `Checkout ${ctx.cwd} has an admitted direct writer; retry after it stops.`;

  function cancel(workflow) {
    workflow.cancel();
    return running.get(workflow);
  }

  function continuedTab(ctx, { continueFrom, role }) {
    const refuse = (condition, reason) => demand(!condition, `Cannot continue ${continueFrom}: ${reason}.`);
    const tab = savedTabs(ctx).find(({ reference }) => reference === continueFrom);
    refuse(!tab, "no direct worker with this reference is recorded on this session branch; check /subagent");
    refuse(tab.role !== role, `it ran with Role ${tab.role}, not ${role}; use the recorded Role`);
    const busy = [...running.keys()].flatMap(({ workers }) => workers.map((worker) => worker.tab.session));
    refuse(busy.includes(tab.session), "a locally active direct task still owns its session");
    refuse(
      turnOf(tab).some((message) => message.role === "user"),
      "Pi session contains an unexpected user turn after direct delegation",
    );
    return tab;
  }

  async function delegate(ctx, request) {
    demand(!request.writes || !writer(), reserved(ctx));
    for (const { role } of request.tasks) findRole(role);
    const continued = request.tasks.map((task) => task.continueFrom && continuedTab(ctx, task));
    const limits = loadLimits();
    demand(
      process.env.HERDR_ENV === "1",
      "Direct delegation requires a Herdr-managed Pi pane (HERDR_ENV=1).",
    );
    lastNumber =
      Math.max(
        lastNumber,
        ...savedTabs(ctx).map(({ reference }) => Number.parseInt(reference.slice(1), 10)),
      ) + 1;
    const workflow = new Workflow(
      pi,
      ctx,
      `D${lastNumber}`,
      request,
      limits,
      continued.map((tab) => tab?.session),
    );
    for (const tab of continued.filter(Boolean)) await closeTab(pi, tab);
    await workflow.launch(workflow.workers[0]);
    const ended = workflow.run().then((message) => {
      running.delete(workflow);
      if (message) pi.sendMessage(message, { triggerTurn: true, deliverAs: "followUp" });
    });
    running.set(workflow, ended);
    const scheduling = request.writes ? "The checkout is reserved." : "Nothing is reserved.";
    return `Direct delegation started · ${workflow.reference}\nThe result will arrive in one follow-up message. ${scheduling}`;
  }

  async function showWorkflow(ctx, reference) {
    const workflow = [...running.keys()].find((each) => each.reference === reference);
    if (!workflow) return;
    const stoppable = workflow.workers.filter(
      ({ status, stopped }) => !workflow.writes && status === "running" && !stopped,
    );
    const action = await choose(ctx, `Direct · ${reference}`, [
      [
        "Close/cancel-and-release ALL owned workers in this workflow (preserve files and commits)",
        () => cancel(workflow),
      ],
      ...stoppable.map((worker) => [
        `Stop this worker: ${worker.tab.reference} · ${worker.task.role} · ${worker.task.name} (other workers continue)`,
        () => workflow.stop(worker),
      ]),
      ["Back / refresh"],
    ]);
    await action?.();
  }

  pi.registerTool({
    name: "delegate_task",
    label: "Subagent",
    description: "Delegate direct work to Pi Roles. Every task declares access read or write.",
    parameters: Request,
    exposure: "model-only",
    prepareArguments: (input) => parseRequest(input) && input,
    execute: async (_id, input, _signal, _onUpdate, ctx) => ({
      content: [{ type: "text", text: await delegate(ctx, parseRequest(input)) }],
    }),
  });

  for (const verb of ["status", "resume", "stage", "integrate", "abort"]) {
    pi.registerTool({
      name: `subagent_${verb}`,
      label: verb,
      description: "Acts on an isolated request.",
      parameters: Type.Object({ id: Type.String() }),
      execute: async () => demand(false, "The look-alike does not simulate isolated requests."),
    });
  }

  pi.registerCommand("subagent", {
    description: "Inspect work, or list Roles with /subagent roles",
    async handler(args, ctx) {
      if (args.trim() === "roles") return ctx.ui.notify(listing(), "info");
      for (;;) {
        const rows = [...Map.groupBy(savedTabs(ctx), ({ reference }) => reference.split(".")[0])].map(
          ([reference, [first]]) => {
            const count =
              [...running.keys()].find((each) => each.reference === reference)?.workers.length ?? 1;
            const label =
              count === 1 ? `${first.reference} · ${first.role}` : `${reference} · ${count} workers`;
            return [`Direct · ${label} · observed locally`, reference];
          },
        );
        const reference = await choose(ctx, "Subagent · current work", [...rows, ["Close"]]);
        if (!reference) return;
        await showWorkflow(ctx, reference);
      }
    },
  });

  pi.on("tool_call", ({ toolName }, ctx) =>
    writer() && !toolsBesideWriter.includes(toolName) ? { block: true, reason: reserved(ctx) } : undefined,
  );
  pi.on("session_start", () => {
    lastNumber = 0;
  });
  pi.on("session_shutdown", () => Promise.all([...running.keys()].map(cancel)));
}
