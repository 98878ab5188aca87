// JavaScript functions as C function pointers.
import type { Arena } from './arena.js';
import { exported, type Raw, type RawFunction } from './module.js';

export const ValueType = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };

/** An entry in the module's function table that forwards to `target`. */
interface Slot {
  pointer: number;
  target?: RawFunction;
}

const idleSlots = new Map<string, Slot[]>();

/** A table takes only WebAssembly functions, so this builds a module that exports its one import. */
function asWasmFunction(target: RawFunction, parameters: number[], results: number[]) {
  const sized = (items: number[]) => [items.length, ...items];
  const name = sized(['f'.charCodeAt(0)]);
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, ...sized([1, 0x60, ...sized(parameters), ...sized(results)])];
  const imports = [2, ...sized([1, ...name, ...name, 0, 0])];
  const exports = [7, ...sized([1, ...name, 0, 0])];
  const module = new WebAssembly.Module(Uint8Array.of(...header, ...types, ...imports, ...exports));
  return new WebAssembly.Instance(module, { f: { f: target } }).exports.f;
}

function newSlot(parameters: number[], results: number[]): Slot {
  const table = exported<WebAssembly.Table>('__indirect_function_table');
  const slot: Slot = { pointer: table.grow(1) };
  const forward = (...values: Raw[]) => (slot.target as RawFunction)(...values);
  table.set(slot.pointer, asWasmFunction(forward, parameters, results));
  return slot;
}

/** A pointer to `target` that lasts as long as `arena`. */
export function functionPointer(
  target: RawFunction,
  parameters: number[],
  results: number[],
  arena: Arena,
): number {
  const key = `${parameters}>${results}`;
  const idle = idleSlots.get(key) ?? [];
  idleSlots.set(key, idle);
  const slot = idle.pop() ?? newSlot(parameters, results);
  slot.target = target;
  arena.defer(() => {
    slot.target = undefined;
    idle.push(slot);
  });
  return slot.pointer;
}

// An exception that unwound through C would skip its cleanup. So it waits here, callbacks answer
// with a refusal, and it is thrown once C has returned.
let waiting: { error: unknown } | undefined;

export function guarded(target: RawFunction, refusal: Raw): RawFunction {
  return (...values) => {
    try {
      return waiting ? refusal : target(...values);
    } catch (error) {
      waiting = { error };
      return refusal;
    }
  };
}

export function rethrowFromCallback(): void {
  if (!waiting) return;
  const { error } = waiting;
  waiting = undefined;
  throw error;
}
