// Most forms change nothing, so several share a role. Only a role that changes something is taken apart.
import type { Form, Sample } from "../../static/roles/learnt/forms.ts";

/** Forms in one sample. */
export interface Batch {
  forms: Form[];
  /** The role that it is made from. Its outcome holds of each form only if its child gets the same tools. */
  base: Form;
  sample: Sample;
  /** What to launch if it does not. None for a single form. */
  parts: Batch[];
}

/** Keys that no host knows. A form of such a key may take any of them. */
const spareKeys = ["tideline", "tidemark", "tiderace"];

export function single(form: Form, base: Form): Batch {
  return { forms: [form], base, sample: form.sample, parts: [] };
}

/** Lines of different keys. A host that refuses a strange key refuses most of these, so thirds would only add launches. */
export function ofLines(lines: Form[], base: Form, isOpen: boolean): Batch[] {
  if (lines.length <= 1) return lines.map((line) => single(line, base));
  const size = isOpen ? Math.ceil(lines.length / 3) : 1;
  const parts = Array.from({ length: Math.ceil(lines.length / size) }, (_, index) =>
    ofLines(lines.slice(index * size, (index + 1) * size), base, isOpen),
  );
  const values = Object.assign({}, ...lines.map(({ sample }) => sample.values));
  return [{ forms: lines, base, sample: { ...lines[0]?.sample, values }, parts: parts.flat() }];
}

/** Each joins the first batch in which it changes another part of the role. They have one base. */
export function packed(batches: Batch[]): Batch[] {
  const all: Batch[] = [];
  for (const batch of batches) {
    const joined = all.map((each) => merged(each.sample, batch.sample));
    const index = joined.findIndex(Boolean);
    const [other, sample] = [all[index], joined[index]];
    if (!other || !sample) all.push(batch);
    else {
      const parts = [...(batches.includes(other) ? [other] : other.parts), batch];
      all[index] = { forms: [...other.forms, ...batch.forms], base: batch.base, sample, parts };
    }
  }
  return all;
}

function merged(
  { values: held = {}, ...one }: Sample,
  { values = {}, ...other }: Sample,
): Sample | undefined {
  const spare = spareKeys.find((key) => !(key in held));
  const added = Object.entries(values).map(
    ([key, value]) => [(key === spareKeys[0] && spare) || key, value] as const,
  );
  const clashes = added.some(([key]) => key in held) || Object.keys(other).some((part) => part in one);
  return clashes ? undefined : { ...one, ...other, values: { ...held, ...Object.fromEntries(added) } };
}
