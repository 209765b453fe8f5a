// Holds what `check` and `roles` foretell of a generated set-up to what `test roles` sees there.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { check, listRoles, testRoles } from "../../src/index.ts";
import { installed, piPath, realHosts } from "../support/real-packages.ts";
import { launchable, roleNames } from "./launchable-arbitrary.ts";

export const hosts = ["pi-subagents", "@tintinweb/pi-subagents"];

/** `check` finds Pi's list of models through PATH. */
export const pathWithPi = [installed("latest", ".bin"), process.env.PATH].join(delimiter);

const agent = "home/.pi/agent";

/** Each role of the set-up with this number, with the points on which the commands disagree. */
export async function compareOn(host, number) {
  const [{ files, cwd, packages }] = fc.sample(launchable(host), {
    seed: number,
    numRuns: 1,
    unbiased: true,
  });
  const settings = { ...files[`${agent}/settings.json`], packages: [realHosts()[host], ...packages] };
  const root = realpathSync(mkdtempSync(join(tmpdir(), "set-up ")));
  try {
    for (const [path, content] of Object.entries({ ...files, [`${agent}/settings.json`]: settings })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), typeof content === "string" ? content : JSON.stringify(content));
    }
    const places = { cwd: join(root, cwd), home: join(root, "home"), agentDir: join(root, agent) };
    const shown = await listRoles({ host, ...places });
    const live = await testRoles({ ...places, names: roleNames, pi: piPath() });
    if (live.roles.length !== roleNames.length) throw new Error(JSON.stringify(live.diagnostics));
    const compared = [];
    for (const child of live.roles) {
      const checked = child.path && (await check({ ...places, hosts: [host], paths: [child.path] }));
      const foretold = [
        ...(checked?.diagnostics ?? []).map((each) => ({ ...each, file: resolve(places.cwd, each.file) })),
        ...shown.diagnostics.filter(({ file }) => file.endsWith("settings.json")),
      ];
      const text = child.path && files[relative(root, child.path)];
      compared.push({ text, child, ...compareRole(child, shown.roles, foretold, live.diagnostics) });
    }
    return compared;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function compareRole({ name, launched, tools, model, thinking, path }, listed, foretold, found) {
  const aliased = listed.filter(({ aliases }) => aliases?.includes(name));
  const meant = listed.find((each) => each.name === name) ?? (aliased.length === 1 ? aliased[0] : undefined);
  const isOfRole = ({ file, message }) =>
    file === path ||
    (!file.endsWith(".md") && message.includes(`"${name}"`)) ||
    message.match(/holds for .*/)?.[0].includes(`"${name}"`);
  const faults = (all) => all.filter((each) => each.severity !== "info" && isOfRole(each));
  const [said, seen] = [faults(foretold), faults(found)];
  const isUnknown = foretold.some(
    ({ code, file, message }) =>
      (code === "not-checked" && (file === path || meant?.setBy?.model)) ||
      (/tool/.test(code) && /(unless|if) an extension/.test(message)),
  );
  // A finding names only the first few of the roles that share it.
  const isFaulty = seen.length > 0 || !launched;
  const result = { meant, said, seen, isUnknown, disagreements: [] };
  const agree = (what, left, right = true) =>
    isDeepStrictEqual(left, right) || result.disagreements.push(what);
  const has = (all, codes) => all.some(({ code }) => codes.test(code));

  if (!meant || path !== meant.path) {
    if (!meant) agree("roles does not list it, and it starts", !launched || has(seen, /role-unproved/));
    if (path && isFaulty)
      agree(
        "its file is dropped, and check is silent",
        said.length > 0 || has(foretold, /^config-|role-hidden/),
      );
    return result;
  }
  if (isFaulty && !isUnknown) agree("only test roles finds a fault", said.length > 0);
  if (!isFaulty) agree("only check finds an error", !said.some(({ severity }) => severity === "error"));
  if (!launched) return result;
  const sure = said.filter(({ message }) => !message.includes("if an extension adds it"));
  for (const codes of [/tools-limit-ignored/, /extension-tools-unlisted/])
    agree(codes.source, has(seen, codes), has(has(seen, codes) ? said : sure, codes));
  if (!isUnknown && has(seen, /skill-missing/))
    agree("a skill is lost", has(said, /unknown-(skill|key)|list-|key-overridden/));
  if (has(said, /unknown-skill/)) agree("no skill is lost", has(seen, /skill-missing/));
  if (said.length + seen.length > 0) return result;
  // `roles` shows what a child is offered, and the host may still refuse the call.
  const blocked = found.find(({ code, file }) => code === "tool-blocked" && file === path)?.message ?? "";
  const kept = (meant.tools ?? []).filter((tool) => !meant.deniedTools?.includes(tool));
  const lacking = kept.filter((tool) => !tools.includes(tool) && !blocked.includes(`"${tool}"`));
  agree("tools", lacking, []);
  // A host may find the model under another provider than the role names.
  const idOf = (name) => name.replace(/^.*\/|:\w+$/g, "");
  if (meant.model?.includes("/")) agree("model", idOf(meant.model), idOf(model));
  if (meant.thinking && !meant.model?.includes(":")) agree("thinking", meant.thinking, thinking);
  return result;
}
