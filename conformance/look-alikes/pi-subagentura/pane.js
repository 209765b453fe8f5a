// A child is an interactive Pi in a detached tmux session, started by a script that is typed into its shell.
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const tmux = (...args) => execFileSync("tmux", args, { encoding: "utf8" }).trim();
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

export function openPane(id, cwd, mux) {
  if (process.env.TMUX && mux !== "tmux")
    throw new Error("The tmux variables do not belong to this Pi. Pass mux.");
  const pane = tmux("new-session", "-d", "-s", `pi-subagent-${id}`, "-c", cwd, "-P", "-F", "#{pane_id}");
  // tmux prints these tabs only in a UTF-8 locale.
  const place = tmux("display-message", "-p", "-t", pane, "#{session_name}\t#{window_index}\t#{pane_index}");
  if (place.split("\t").length === 3) return pane;
  tmux("kill-pane", "-t", pane);
  throw new Error(`tmux did not say where the pane is: ${place}`);
}

export function typeInto({ paneId }, text) {
  tmux("send-keys", "-t", paneId, "-l", text);
  tmux("send-keys", "-t", paneId, "Enter");
}

export function startChild(entry, task) {
  const { artifactDir, sessionFile } = entry;
  const [prompt, script] = ["prompt.md", "launch.sh"].map((name) => join(artifactDir, `subagent-${name}`));
  const onExit = [process.execPath, fileURLToPath(new URL("exit.js", import.meta.url)), artifactDir];
  writeFileSync(prompt, `${task}\n\nWrite your result to ${join(artifactDir, "output.md")}.`);
  const lines = [
    `export PI_SUBAGENTURA_CHILD=1 ARTIFACT_DIR=${quoted(artifactDir)}`,
    `pi --session ${quoted(sessionFile)} ${quoted(`@${prompt}`)}`,
    `${onExit.map(quoted).join(" ")} $?`,
  ];
  writeFileSync(script, `${lines.join("\n")}\n`);
  typeInto(entry, `bash ${quoted(script)}`);
}

export function killPane({ mux, paneId }) {
  if (mux === "tmux") spawnSync("tmux", ["kill-pane", "-t", paneId]);
}

/** A multiplexer that does not answer leaves that unknown, and the child is then still polled. */
export async function isPaneDead(pi, { mux, paneId }) {
  if (mux !== "tmux") return false;
  const { code, stdout } = await pi.exec("tmux", ["list-panes", "-a", "-F", "#{pane_id}"]);
  return code === 0 && !stdout.split("\n").includes(paneId);
}
