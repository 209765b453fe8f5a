import { fileURLToPath } from "node:url";
import { piPath, realHosts } from "../support/real-packages.ts";
import { barePiStart, bin, interleaved, node, ratioRow, withFolder } from "./measure.ts";

const modelPack = fileURLToPath(new URL("../../reference/model-pack", import.meta.url));
const { PI_HERDR_AGENTS_HOST: herdr, ...env } = process.env;

const test = (args, proof) => () => node([bin, "test", ...args, "--pi", piPath()], proof, { env });
const listing = (host) => test(["host", host, "--filter", "!/launch-"], /cases: \d\d+ pass/);

export default function conformance() {
  return withFolder(async (folder) => {
    const hosts = realHosts();
    const ms = await interleaved({
      bare: barePiStart(folder),
      ...(herdr && { herdr: listing(herdr) }),
      subagents: listing(hosts["pi-subagents"]),
      tintinweb: listing(hosts["@tintinweb/pi-subagents"]),
      pack: test(["pack", modelPack], /role-packs: conformant/),
    });
    const onHerdr = "listing cases on pi-herdr-agents / bare Pi start";
    return [
      herdr
        ? ratioRow(onHerdr, ms.herdr, ms.bare, 8)
        : { name: onHerdr, skipped: "PI_HERDR_AGENTS_HOST is not set" },
      ratioRow("listing cases on pi-subagents / bare Pi start", ms.subagents, ms.bare, 12),
      ratioRow(
        "listing cases on @tintinweb/pi-subagents, a new session each / bare Pi start",
        ms.tintinweb,
        ms.bare,
      ),
      ratioRow("test pack / bare Pi start", ms.pack, ms.bare, 6),
    ];
  });
}
