import Type, { type TProperties, type TSchema } from "typebox";
import { closed, count, optional } from "../../building-blocks.ts";
import { henryqwKeys } from "../../dialects/parts/henryqw.ts";
import { allOptional } from "../../dialects/parts/values.ts";

/** The longest delay that a timer of Node takes. */
const maxTimerMinutes = 2_147_483_647 / 60_000;

const limit = (description: string, options: object = {}): TSchema =>
  count(description, { minimum: 1, maximum: Number.MAX_SAFE_INTEGER, ...options });

const minutes = (description: string, usual: number): TSchema =>
  Type.Number({ description, exclusiveMinimum: 0, maximum: maxTimerMinutes, default: usual });

const timeoutKeys = allOptional({
  idleMinutes: minutes("A worker that does nothing for this long fails.", 10),
  maxMinutes: minutes("The longest run of an isolated worker. It must exceed `idleMinutes`.", 30),
});

export const configKeys26: TProperties = allOptional({
  maxSubagents: limit("How many workers of one request run at a time.", { default: 5 }),
  maxTurns: limit("The turns of an isolated worker.", { default: 50 }),
  maxTokens: limit("The tokens of an isolated worker. Default: no limit."),
  maxCorrections: limit("The corrections of an isolated task.", { minimum: 0, default: 1 }),
  timeout: closed(timeoutKeys, { description: "Time limits." }),
});

const roleLists = ["extensions", "tools", "skills"].map((key) => [key, henryqwKeys[key]]);

export const configKeys27: TProperties = {
  ...configKeys26,
  roleDefaults: optional(
    closed(allOptional(Object.fromEntries(roleLists)), {
      description: "Entries that come first in that list of every Role.",
    }),
  ),
};
