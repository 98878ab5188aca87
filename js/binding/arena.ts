// Memory and other things in the module that are released together.
import { NoMemoryError } from '../errors.js';
import { bytes, exported } from './module.js';

function allocateZeroed(size: number): number {
  const address = size < 2 ** 32 ? Number(exported('calloc')(size || 1, 1)) >>> 0 : 0;
  if (!address) throw new NoMemoryError(`out of memory for ${size} bytes`);
  return address;
}

export class Arena {
  #cleanups: (() => void)[] = [];

  /** Zeroed memory that lasts until `release`. */
  allocate(size: number): number {
    const address = allocateZeroed(size);
    this.defer(() => exported('free')(address));
    return address;
  }

  /** Runs `cleanup` on release, before those that were deferred earlier. */
  defer(cleanup: () => void): void {
    this.#cleanups.push(cleanup);
  }

  release(): void {
    while (this.#cleanups.length) this.#cleanups.pop()?.();
  }
}

const STACK_SIZE = 1 << 16;
let stackTop = 0;
let stackEnd = 0;

/** For the length of one call. Calls nest, so small blocks come from a stack and cost no malloc. */
export class CallArena extends Arena {
  #taken = 0;

  override allocate(size: number): number {
    if (!stackEnd) stackEnd = (stackTop = allocateZeroed(STACK_SIZE)) + STACK_SIZE;
    const padded = Math.ceil(size / 8) * 8;
    if (stackTop + padded > stackEnd) return super.allocate(size);
    const address = stackTop;
    stackTop += padded;
    this.#taken += padded;
    bytes().fill(0, address, stackTop);
    return address;
  }

  override release(): void {
    super.release();
    stackTop -= this.#taken;
    this.#taken = 0;
  }
}

/** Runs `work` with an arena that is released afterwards. */
export function withArena<T>(work: (arena: Arena) => T): T {
  const arena = new Arena();
  try {
    return work(arena);
  } finally {
    arena.release();
  }
}

/** Runs `work` with an arena for it to keep, which is released only if it throws. */
export function building<T>(work: (arena: Arena) => T): T {
  const arena = new Arena();
  try {
    return work(arena);
  } catch (error) {
    arena.release();
    throw error;
  }
}
