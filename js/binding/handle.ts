/// <reference lib="esnext.disposable" preserve="true" />
import { WendwayError } from '../errors.js';
import type { ww_progress_in } from '../generated/api.js';
import { Arena } from './arena.js';
import { refuse } from './scalars.js';

const forgotten = new FinalizationRegistry<Arena>((arena) => arena.release());

/** True while a user's callback runs in the middle of a C function. */
let interrupted = false;

function checkNotInterrupted(): void {
  if (interrupted) throw new WendwayError('Wendway objects cannot be used inside onProgress');
}

/** An object in WebAssembly's memory. That memory is freed once the object is garbage. */
export abstract class Handle {
  /** Holds all that the object owns. No cleanup in it may refer to the object, or it is never garbage.
   * @internal */
  readonly arena: Arena;
  #freed = false;

  /** The same as `free`, for `using`. */
  declare [Symbol.dispose]: () => void;

  /** @internal */
  constructor(arena: Arena) {
    this.arena = arena;
    forgotten.register(this, arena);
  }

  /** Frees the memory now. Worth calling in a long loop, since garbage is freed only between tasks. */
  free(): void {
    checkNotInterrupted();
    this.#freed = true;
    this.arena.release();
  }

  /** Gives back `owned` if it is safe to pass to C now.
   * @internal */
  live<T>(owned: T): T {
    checkNotInterrupted();
    if (this.#freed) throw new WendwayError(`this ${this.constructor.name} has been freed`);
    return owned;
  }
}

// Older engines lack the symbol.
if (Symbol.dispose) Object.assign(Handle.prototype, { [Symbol.dispose]: Handle.prototype.free });

/** An arena that destroys `pointer` when it is released. */
export function owning<T>(pointer: T, destroy: (pointer: T) => void, arena = new Arena()): Arena {
  arena.defer(() => destroy(pointer));
  return arena;
}

export interface ProgressOption {
  /** Called every few milliseconds of long work with the share done, from 0 to 1, or a negative
   * number if that is unknown. Returning false stops the work with a CancelledError. */
  onProgress?: (done: number) => boolean | void;
}

export function progress(onProgress: ProgressOption['onProgress']): ww_progress_in | undefined {
  if (onProgress === undefined) return undefined;
  if (typeof onProgress !== 'function') refuse('onProgress', 'a function', onProgress);
  const report = (_: number, done: number) => {
    interrupted = true;
    try {
      return onProgress(done) !== false;
    } finally {
      interrupted = false;
    }
  };
  return { report };
}
