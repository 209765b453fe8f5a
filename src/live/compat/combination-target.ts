import type { RoleLocation, RoleStyle } from "../../../spec/generated/host-description.ts";
import type { Profile } from "../../../spec/generated/operations.ts";
import { profileNames } from "../../../spec/profiles/names.ts";
import { openPackage, type PiPackage } from "../../base/installed/pi-package.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import type { Scratch } from "../../rig/scratch.ts";
import {
  type Input,
  type OperationHandlers,
  type OperationName,
  type Output,
  performWith,
  type Target,
} from "../../rig/target.ts";
import { compatIn } from "./compat.ts";

const operations: OperationHandlers<PiSetup> = {
  async combine(setup, { folders }) {
    const { agentDir, cwd, home } = setup.scratch;
    const { pi, timeoutMs } = setup.options;
    const hostFiles = { agentDir, cwd, home };
    const { diagnostics, packages } = await compatIn(pi, folders, { timeoutMs }, { hostFiles });
    return {
      diagnostics: diagnostics.map(({ code, combination, message }) => ({ code, combination, message })),
      packRoles: packages.flatMap(({ roles }) => roles),
    };
  },
  async useTool(setup, { folders, tool, arguments: args }) {
    setup.setPackages(folders.map((folder) => openPackage(folder).source));
    const session = await setup.start();
    const { text, isError } = await session.parent.call(tool, args).finally(() => session.process.stop());
    return { text, isError };
  },
};

/** Real Pi with whichever packages a case combines. Each operation starts its own. */
export class CombinationTarget implements Target {
  readonly kind = "live";
  readonly profiles: Profile[] = [...profileNames];
  readonly locations: RoleLocation[] = [];
  readonly style: RoleStyle = {};
  readonly notes = new Set<string>();
  readonly setup: PiSetup;
  readonly scratch: Scratch;
  /** Real packages that replace the fixtures of their names. */
  readonly realPackages: PiPackage[];

  constructor(setup: PiSetup, realPackages: PiPackage[]) {
    this.setup = setup;
    this.scratch = setup.scratch;
    this.realPackages = realPackages;
  }

  async beginCase(): Promise<void> {
    this.setup.reset();
  }

  async start(): Promise<void> {}

  async stop(): Promise<void> {}

  perform<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    return performWith(operations, this.setup, name, input);
  }

  close(): Promise<void> {
    return this.setup.close();
  }
}
