import { UsageError } from "./errors.ts";
import { isObject } from "./json.ts";
import { didYouMean } from "./suggest.ts";

/** Refuses any other key. The type of `keys` makes the compiler ask for each new option here. */
export function only<Options extends object | undefined>(
  options: Options,
  keys: NoInfer<Record<keyof NonNullable<Options>, unknown>>,
): Options {
  if (options === undefined) return options;
  if (!isObject(options)) throw new UsageError("The options must be an object.");
  const known = Object.keys(keys).sort();
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown === undefined) return options;
  throw new UsageError(
    `There is no option "${unknown}".${didYouMean(unknown, known)} The options are ${known.join(", ")}.`,
  );
}
