// The one WebAssembly instance of this thread, and views of its memory.
import { WendwayError } from '../errors.js';

export type Raw = number | bigint;
export type RawFunction = (...values: Raw[]) => Raw;

let exports: WebAssembly.Exports | undefined;
let currentBytes = new Uint8Array(0);
let currentView = new DataView(currentBytes.buffer);

/** The C library does no I/O, but libc's formatting links a few system calls that never run. */
function unusedImports(module: WebAssembly.Module): WebAssembly.Imports {
  const calls = WebAssembly.Module.imports(module).map(({ name }) => {
    const refuse = () => {
      throw new WendwayError(`the library made the system call ${name}`);
    };
    return [name, refuse];
  });
  return { wasi_snapshot_preview1: Object.fromEntries(calls) };
}

/** @internal */
export function startNow(module: WebAssembly.Module): void {
  exports = new WebAssembly.Instance(module, unusedImports(module)).exports;
}

/** Browsers start a large module only asynchronously.
 * @internal */
export async function start(module: WebAssembly.Module): Promise<void> {
  exports = (await WebAssembly.instantiate(module, unusedImports(module))).exports;
}

/** @internal */
export function exported<T extends WebAssembly.ExportValue = RawFunction>(name: string): T {
  if (!exports) throw new WendwayError('in a browser, `await init()` must come first');
  if (!exports[name]) throw new WendwayError(`${name} is not in the module that init() loaded`);
  return exports[name] as T;
}

/** Growing the memory empties every view of it, so keep none across a call or an allocation. */
export function bytes(): Uint8Array {
  if (currentBytes.length === 0) {
    currentBytes = new Uint8Array(exported<WebAssembly.Memory>('memory').buffer);
    currentView = new DataView(currentBytes.buffer);
  }
  return currentBytes;
}

export function view(): DataView {
  bytes();
  return currentView;
}

/** The `size` bytes at `address`, not copied. */
export function bytesAt(address: number, size: number): Uint8Array {
  return bytes().subarray(address, address + size);
}
