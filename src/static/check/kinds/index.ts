import type { kindNames } from "../../../../spec/check-constants.ts";
import type { Kind } from "../kind.ts";
import { configKind } from "./config.ts";
import { eventsKind } from "./events.ts";
import { packKind } from "./pack.ts";
import { piSettingsKind } from "./pi-settings.ts";
import { requestKind } from "./request.ts";
import { roleKind } from "./role.ts";
import { stateKind } from "./state.ts";

export const kinds: Record<(typeof kindNames)[number], Kind> = {
  pack: packKind,
  request: requestKind,
  "pi-settings": piSettingsKind,
  config: configKind,
  events: eventsKind,
  state: stateKind,
  role: roleKind,
};
