// Each view's work, kept in the browser from one visit to the next.
import { createStore, get, set } from 'idb-keyval';

const VERSION = 1;

export interface Kept {
  /** The address that the work had. A reload finds it again by this. */
  link: string;
  state: unknown;
}

const store = createStore('wendway', 'work');

/** Nothing, if the browser keeps its storage shut. */
export async function loadWork(key: string): Promise<Kept | undefined> {
  const kept = await get(key, store).catch(() => undefined);
  return kept?.version === VERSION ? kept : undefined;
}

export const keepWork = (key: string, kept: Kept) => set(key, { version: VERSION, ...kept }, store);
