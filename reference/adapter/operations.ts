import type { Operations, Profile } from "../../spec/generated/operations.ts";

type Input<Name extends keyof Operations> = NonNullable<Required<Operations>[Name]["input"]>;
type Output<Name extends keyof Operations> = NonNullable<Required<Operations>[Name]["output"]>;

/** The folders of the current case. */
export type Folders = Input<"begin">;

export type Handlers = {
  [Name in keyof Operations]?: (input: Input<Name>) => Output<Name> | Promise<Output<Name>>;
};

/** One reference implementation behind the adapter. */
export interface AdapterPart {
  profiles: Profile[];
  /** Makes the handlers of one case. `ended` aborts when the next case begins. */
  begin(folders: Folders, ended: AbortSignal): Handlers;
}
