import jsonpointer from "jsonpointer";

/** Undefined where the pointer leads nowhere. */
export function atPointer(root: unknown, pointer: string): unknown {
  if (pointer === "") return root;
  return typeof root === "object" && root !== null ? jsonpointer.get(root, pointer) : undefined;
}

export function stepsOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}
