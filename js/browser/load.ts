import { setUpHost } from '../binding/host.js';
import { start } from '../binding/module.js';
import { IoError } from '../errors.js';
import { deflate } from './deflate.js';

let loading: Promise<void> | undefined;

async function load(url: string | URL): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new IoError(`${url}: the server answered ${response.status}`);
  await start(await WebAssembly.compile(await response.arrayBuffer()));
  setUpHost(deflate);
}

export function loadOnce(url: string | URL): Promise<void> {
  return (loading ??= load(url).catch((error) => {
    loading = undefined;
    throw error;
  }));
}
