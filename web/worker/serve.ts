// A worker's end of engine.ts.
import { messageOf } from '../shell/text.js';

export interface Request {
  method: string;
  args: unknown[];
}

export type Reply = { value: unknown } | { error: string } | { progress: number };

const PROGRESS_EVERY_MS = 50;
let lastProgress = 0;

const reply = (message: Reply) => postMessage(message);

/** For the library's long calls. */
export function onProgress(done: number): void {
  if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
  lastProgress = performance.now();
  reply({ progress: done });
}

export function serve(service: object, ready: Promise<void>): void {
  let queue: Promise<unknown> = Promise.resolve();
  const answer = async ({ method, args }: Request) => {
    try {
      await ready;
      reply({ value: await Reflect.get(service, method)(...args) });
    } catch (error) {
      reply({ error: messageOf(error) });
    }
  };
  onmessage = ({ data }) => (queue = queue.then(() => answer(data)));
}
