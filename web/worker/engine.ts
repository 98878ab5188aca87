// The page's end of a worker that runs the library. serve.ts is the other end.
import type { Reply, Request } from './serve.js';

export class Cancelled extends Error {
  override message = 'change anything to try again';
}

interface Waiting {
  resolve(value: never): void;
  reject(error: Error): void;
}

type Result<Method> = Method extends (...args: never) => infer R ? Awaited<R> : never;
type Arguments<Method> = Method extends (...args: infer A) => unknown ? A : never;

/** Calls run one at a time, in the order they were made. The worker starts with the first. */
export class Engine<Service> {
  /** The call that is running. `done` is from 0 to 1, or negative if unknown. */
  work?: { began: number; done: number };
  onActivity = () => {};
  /** Makes the calls that give a new worker the state of one that was cancelled. */
  onRestart = () => {};

  readonly #script: URL;
  #worker?: Worker;
  #waiting: Waiting[] = [];
  #lostState = false;

  constructor(script: string) {
    this.#script = new URL(script, import.meta.url);
  }

  call<Name extends keyof Service & string>(
    method: Name,
    ...args: Arguments<Service[Name]>
  ): Promise<Result<Service[Name]>> {
    const worker = this.#worker ?? this.#start();
    return new Promise((resolve, reject) => {
      worker.postMessage({ method, args } satisfies Request);
      if (this.#waiting.push({ resolve, reject }) === 1) this.#nextWork();
    });
  }

  /** For a call whose answer does not matter: if it fails, so will the next that does. */
  send<Name extends keyof Service & string>(method: Name, ...args: Arguments<Service[Name]>): void {
    this.call(method, ...args).catch(() => {});
  }

  /** A worker hears nothing while the library runs, so it is replaced. */
  cancel(reason: Error = new Cancelled()): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#lostState = true;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
    this.#nextWork();
  }

  #start(): Worker {
    const worker = (this.#worker = new Worker(this.#script, { type: 'module' }));
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = () => this.cancel(new Error('the library could not be loaded'));
    if (this.#lostState) this.onRestart();
    return worker;
  }

  #receive(reply: Reply): void {
    if ('progress' in reply) {
      if (this.work) this.work.done = reply.progress;
      return this.onActivity();
    }
    const waiting = this.#waiting.shift();
    if ('error' in reply) waiting?.reject(new Error(reply.error));
    else waiting?.resolve(reply.value as never);
    this.#nextWork();
  }

  #nextWork(): void {
    this.work = this.#waiting.length ? { began: performance.now(), done: -1 } : undefined;
    this.onActivity();
  }
}
