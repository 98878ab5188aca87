// The page's end of a worker that runs the library. serve.ts is the other end.
import type { Reply, Request } from './serve.js';

/** The user pressed Cancel. */
export class Cancelled extends Error {
  override message = 'change anything to try again';
}

/** A query gave way to a newer request, and may be asked again. */
export class Interrupted extends Cancelled {}

interface Job {
  request: Request;
  isQuery: boolean;
  resolve(value: never): void;
  reject(error: Error): void;
}

type Result<Method> = Method extends (...args: never) => infer R ? Awaited<R> : never;
type Arguments<Method> = Method extends (...args: infer A) => unknown ? A : never;

/** A query may run this long before it gives way, since a new worker takes a while to start. */
const GRACE_MS = 400;

const ignore = () => {};

/** Jobs run one at a time, in the order they were given. The worker starts with the first. */
export class Engine<Service> {
  /** The job that is running. `done` is from 0 to 1, or negative if unknown. */
  work?: { began: number; done: number };
  onActivity = ignore;
  /** Makes the calls that give a new worker the state of the one that it replaces. */
  onRestart = ignore;

  readonly #script: URL;
  #worker?: Worker;
  #running?: Job;
  #waiting: Job[] = [];
  #lostState = false;
  /** The jobs that `onRestart` last gave. */
  #setUp: (Job | undefined)[] = [];

  constructor(script: string) {
    this.#script = new URL(script, import.meta.url);
  }

  /** What the user asked for. It does not wait long behind queries. */
  call<Name extends keyof Service & string>(
    method: Name,
    ...args: Arguments<Service[Name]>
  ): Promise<Result<Service[Name]>> {
    this.interruptQueries();
    return this.#add({ method, args }, false);
  }

  /** For a call whose answer does not matter: if it fails, so will the next that does. */
  send<Name extends keyof Service & string>(method: Name, ...args: Arguments<Service[Name]>): void {
    this.call(method, ...args).catch(ignore);
  }

  /** Work that changes nothing in the worker, and so can be `Interrupted`. */
  query<Name extends keyof Service & string>(
    method: Name,
    ...args: Arguments<Service[Name]>
  ): Promise<Result<Service[Name]>> {
    return this.#add({ method, args }, true);
  }

  /** Ends the queries given so far, unless they finish soon. */
  interruptQueries(): void {
    const unwanted = [this.#running, ...this.#waiting].filter((job) => job?.isQuery);
    if (!unwanted.length || !this.work) return;
    const wait = this.work.began + GRACE_MS - performance.now();
    setTimeout(() => this.#end((job) => unwanted.includes(job), new Interrupted()), wait);
  }

  /** Ends the first job and the queries. Other calls, such as for a file to open, still run. */
  cancel(): void {
    const first = [this.#running, ...this.#waiting].find((job) => !this.#setUp.includes(job));
    this.#end((job) => job === first || job.isQuery, new Cancelled());
  }

  #add<T>(request: Request, isQuery: boolean): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ request, isQuery, resolve, reject });
      this.#runNext();
    });
  }

  /** A worker hears nothing while the library runs, so ending its job means replacing it. */
  #end(isEnded: (job: Job) => boolean, reason: Error): void {
    const ended = this.#waiting.filter(isEnded);
    this.#waiting = this.#waiting.filter((job) => !isEnded(job));
    if (this.#running && isEnded(this.#running)) {
      ended.push(this.#running);
      this.#worker?.terminate();
      this.#worker = this.#running = undefined;
      this.#lostState = true;
    }
    for (const { reject } of ended) reject(reason);
    this.#runNext();
  }

  #runNext(): void {
    if (this.#running) return;
    if (this.#lostState && this.#waiting.length) {
      const later = this.#waiting.splice(0);
      this.#lostState = false;
      this.onRestart();
      this.#setUp = [this.#running, ...this.#waiting];
      this.#waiting.push(...later);
      if (this.#running) return;
    }
    this.#running = this.#waiting.shift();
    this.work = this.#running && { began: performance.now(), done: -1 };
    if (this.#running) (this.#worker ??= this.#start()).postMessage(this.#running.request);
    this.onActivity();
  }

  #start(): Worker {
    const worker = new Worker(this.#script, { type: 'module' });
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = () => this.#end(() => true, new Error('the library could not be loaded'));
    return worker;
  }

  #receive(reply: Reply): void {
    if ('progress' in reply) {
      if (this.work) this.work.done = reply.progress;
      return this.onActivity();
    }
    if ('error' in reply) this.#running?.reject(new Error(reply.error));
    else this.#running?.resolve(reply.value as never);
    this.#running = undefined;
    this.#runNext();
  }
}
