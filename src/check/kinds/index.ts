import type { kindNames } from "../../../spec/check-constants.ts";
import type { Kind } from "../kind.ts";
import { packKind } from "./pack.ts";
import { roleKind } from "./role.ts";

export const kinds: Record<(typeof kindNames)[number], Kind> = { pack: packKind, role: roleKind };
