import type { LearntReading } from "../../../spec/generated/host-description.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { stemOf } from "../../static/roles/check-role.ts";
import { LimitError } from "../../static/roles/dialects/yaml.ts";
import { type Form, line } from "../../static/roles/learnt/forms.ts";
import { predict } from "../../static/roles/learnt/predict.ts";
import type { Use } from "../../static/roles/learnt/recognise.ts";
import { outlineOf } from "../../static/roles/outline.ts";

/** The forms that keep `check` from judging these files. One may hide another until it is learnt. */
export function unlearntIn(files: string[], learnt: LearntReading): Use[] {
  return files.flatMap((file) => {
    const { text } = readSource(file);
    try {
      return text === undefined ? [] : predict(text, outlineOf(text), stemOf(file), learnt).unlearnt;
    } catch (error) {
      if (error instanceof LimitError) return [];
      throw error;
    }
  });
}

/** The very lines of these uses, where they set one of the host's keys to plain words. A path could lead out of the scratch home. */
export function exactLines(uses: Use[], { keys }: LearntReading): Form[] {
  const lines = uses.flatMap(({ entry }) =>
    entry && keys.includes(entry.key) && !entry.isMultiline && /^\w[\w, -]{0,80}$/.test(entry.inline)
      ? [line(entry.key, entry.inline)]
      : [],
  );
  return [...new Map(lines.map((form) => [form.id, form])).values()];
}
