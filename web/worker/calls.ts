// What the services share in calling the library.

export function timed<T>(work: () => T): [result: T, ms: number] {
  const began = performance.now();
  return [work(), performance.now() - began];
}

/** Runs `work` on an object of the library, and frees it. */
export function borrow<T extends { free(): void }, R>(object: T, work: (object: T) => R): R {
  try {
    return work(object);
  } finally {
    object.free();
  }
}

/** Points in a form that crosses to the page quickly. */
export function flatLine(points: readonly (readonly number[])[]): Int32Array {
  const line = new Int32Array(2 * points.length);
  points.forEach(([x, y], i) => {
    line[2 * i] = x;
    line[2 * i + 1] = y;
  });
  return line;
}

/** The option that adds a reader's warnings to `notes`. */
export const notedIn = (notes: string[]) => ({
  onWarning: (note: string) => void notes.push(note),
});
