/** Converts each object once. Every request repeats the whole history, and messages never change. */
export function memoise<Key extends object, Value>(convert: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key: Key): Value => {
    if (!cache.has(key)) cache.set(key, convert(key));
    return cache.get(key) as Value;
  };
}
