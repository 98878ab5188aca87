// Saves on a disk, for Node.
import { closeSync, openSync, readFileSync, readSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

import { IoError } from '../errors.js';
import type { Folder } from '../worlds/folder.js';
import { World, type SaveOptions } from '../worlds/world.js';

function unlessMissing<T>(work: () => T, otherwise: T): T {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return otherwise;
    throw error;
  }
}

function readPart(file: string, offset: number, into: Uint8Array): number {
  const descriptor = openSync(file, 'r');
  try {
    return readSync(descriptor, into, 0, into.length, offset);
  } finally {
    closeSync(descriptor);
  }
}

function diskFolder(top: string): Folder {
  return {
    list: (path) => unlessMissing(() => readdirSync(join(top, path)), []),
    read: (path, offset, into) => unlessMissing(() => readPart(join(top, path), offset, into), 0),
  };
}

function asIoError<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new IoError((cause as Error).message, { cause });
  }
}

/** Opens a save's folder or its level.dat, a region file or a schematic. A save is only ever read,
 * a chunk at a time as it is needed. Node only. */
export function openWorld(path: string | URL, options: SaveOptions = {}): World {
  const full = resolve(path instanceof URL ? fileURLToPath(path) : path);
  const [parent, name] = [dirname(full), basename(full)];
  if (asIoError(() => statSync(full)).isDirectory())
    return World.fromFolder(diskFolder(full), { ...options, name });
  if (name === 'level.dat') return openWorld(parent, options);
  if (/\.mca$/i.test(name))
    return World.fromFolder(diskFolder(parent), { ...options, regionFile: name });
  return World.read(
    asIoError(() => readFileSync(full)),
    options,
  );
}
