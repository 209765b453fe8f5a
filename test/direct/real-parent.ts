import { EventEmitter, on } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findPi } from "../../src/rig/find-pi.ts";
import { PiSetup } from "../../src/rig/pi-setup.ts";
import { piPath } from "../support/real-packages.ts";

const host = fileURLToPath(new URL("../../dist/reference/hosts/direct", import.meta.url));

/** A scratch home with `reference:direct` installed. The caller closes `setup`. */
export async function installHost(piVersion = "latest") {
  const setup = await PiSetup.create({
    pi: findPi(piPath(piVersion)),
    timeoutMs: 60_000,
    keepScratch: false,
  });
  setup.setPackages([host]);
  const { scratch, model } = setup;
  const children = new EventEmitter();
  const requests = on(children, "request");
  model.onChild = (request) => children.emit("request", request);
  return {
    setup,
    /** The next request of a child to its model, which waits for a reply. */
    nextRequest: async () => (await requests.next()).value[0],
    writeRole(name, keys) {
      const frontmatter = {
        name,
        description: "Reads",
        tools: ["read"],
        extensions: [],
        skills: [],
        ...keys,
      };
      const path = join(scratch.agentDir, "config/pi-subagent", `${name}.md`);
      scratch.write(path, `---\n${JSON.stringify(frontmatter)}\n---\nLook.\n`);
    },
    delegate: (session, request) => session.parent.call("delegate_task", { mode: "direct", ...request }),
  };
}

/** Call it before the workflow can end. It settles once the parent has answered the result. */
export async function nextResult(session) {
  let message: { content: string; details: { outcome: string } } | undefined;
  await session.nextRecord((record) => {
    if (record.type === "message_end" && record.message.customType === "subagent-direct-result")
      message = record.message;
    return message !== undefined && record.type === "agent_settled";
  });
  return message;
}
