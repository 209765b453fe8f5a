import { mkdirSync } from "node:fs";
import type { Given } from "../../../../spec/generated/case-file.ts";
import { NotObservable, TargetFailure } from "../../../rig/target.ts";
import { damages } from "../../host/role-text.ts";
import type { Area, CaseRun } from "../case-run.ts";
import { roleJudges } from "./judges.ts";
import { Packs } from "./packs.ts";
import { packOf, RoleFiles } from "./role-files.ts";

function write(run: CaseRun, { roles = [], packs = [] }: Pick<Given, "roles" | "packs">): void {
  const installed = run.state(Packs);
  for (const pack of packs) installed.add(pack);
  for (const role of roles) {
    const name = packOf(role);
    if (name && !installed.has(name)) installed.add({ name });
    run.state(RoleFiles).write(role);
  }
}

async function list(run: CaseRun, refresh: boolean): Promise<unknown> {
  const { isByLaunch, listing } = run.setting;
  const isApproximate = listing === "approximate" || listing === "prose";
  const files = run.state(RoleFiles);
  const input = {
    packs: run.state(Packs).listeners(),
    ...(listing === "prose" && { names: [...new Set(files.all.map(({ name }) => name))] }),
  };
  if (!isByLaunch) {
    if (isApproximate && run.requirement?.level === "MUST" && run.requirement.profile !== "catalog")
      throw new NotObservable("This needs an exact listing, and the description gives none.");
    return run.perform("list", { ...input, refresh });
  }
  if (listing === "none") return;
  await run.perform("list", { ...input, refresh: true }).catch((error) => {
    if (!isApproximate || !(error instanceof TargetFailure) || error.failure !== "bad-reply") throw error;
  });
  files.haveChanged = false;
}

export const rolesArea = {
  arrange(run) {
    for (const { path } of run.given.emptyLocations ? run.target.locations : []) {
      mkdirSync(run.target.scratch.expand(path), { recursive: true });
      run.show(path, "(a folder)");
    }
    write(run, run.given);
  },
  steps: {
    list: (run) => list(run, true),
    listAgain: (run) => list(run, false),
    requests: (run) => run.perform("requests", {}),
    change(run, { remove = [], uninstall = [], ...added }) {
      for (const role of remove) run.state(RoleFiles).remove(role);
      run.state(RoleFiles).haveChanged = true;
      for (const name of uninstall) run.state(Packs).remove(name);
      write(run, added);
    },
  },
  judges: roleJudges,
  control({ roles = [], packs = [], ...rest }) {
    if (![...roles, ...packs].some(({ fault }) => fault)) return undefined;
    const given = {
      ...rest,
      roles: roles.map(({ fault: _fault, ...valid }) => valid),
      packs: packs.map(({ fault: _fault, ...valid }) => valid),
    };
    const listed = [...new Set(roles.map(({ name }) => name))].map((name) => ({ name }));
    return { given, when: [{ list: {} }], then: { listed, noDiagnostics: true } };
  },
  trim(observed, files) {
    const { list: listing } = observed;
    if (!listing) return observed;
    const input = JSON.stringify(files);
    const isFromCase = ({ name }: { name: string }): boolean =>
      input.includes(JSON.stringify(name).slice(1, -1));
    const others = listing.roles.filter((role) => !isFromCase(role)).map(({ name }) => name);
    const roles = [
      ...listing.roles.filter(isFromCase),
      ...(others.length > 0 ? [{ name: `(also ${others.join(", ")})` }] : []),
    ];
    return { ...observed, list: { ...listing, roles } };
  },
  variants(given, target) {
    if (given.roles?.some(({ fault }) => fault?.saved === "damaged"))
      return damages.map((damage) => [
        "",
        { ...given, roles: given.roles?.map((role) => (role.fault ? { ...role, fault: damage } : role)) },
      ]);
    if (!given.roles?.some((role) => role.in === "each-location")) return undefined;
    return target.locations.map(({ path }) => [
      path,
      {
        ...given,
        roles: given.roles?.map((role) => (role.in === "each-location" ? { ...role, in: path } : role)),
      },
    ]);
  },
} satisfies Area;
