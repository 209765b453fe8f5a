/** Makes the value for each argument when it is first asked for. */
export function once<Value, Key = void>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, [Value]>();
  return (key) => {
    const known = made.get(key) ?? [make(key)];
    made.set(key, known);
    return known[0];
  };
}
