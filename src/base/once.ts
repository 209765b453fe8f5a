/** Makes the value for each argument when it is first asked for. */
export function once<Value, Key = void>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, [Value]>();
  return (key) => {
    const known = made.get(key) ?? [make(key)];
    made.set(key, known);
    return known[0];
  };
}

/** The same for each object, which it does not keep alive. Further arguments count only the first time. */
export function oncePer<Key extends object, Rest extends unknown[], Value extends object>(
  make: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const made = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    const known = made.get(key);
    if (known) return known;
    const value = make(key, ...rest);
    made.set(key, value);
    return value;
  };
}
