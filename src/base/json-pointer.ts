import jsonpointer from "jsonpointer";

/** Undefined where the pointer leads nowhere. */
export function atPointer(root: unknown, pointer: string): unknown {
  if (pointer === "") return root;
  return typeof root === "object" && root !== null ? jsonpointer.get(root, pointer) : undefined;
}
