// In the worker: picked files, or a zip of them, as a folder that the library can read.
import { unzipSync } from 'fflate';
import type { Folder } from 'wendway';

import type { Picked } from '../shell/files.js';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Gives at most `length` bytes of one file. */
type Reader = (offset: number, length: number) => Uint8Array;

/** A region file of any dimension; what comes before it is the world's folder. */
const REGION = /^(.*?)(?:(?:DIM-?1|dimensions\/[^/]+\/[^/]+)\/)?(?:region\/)?r\.-?\d+\.-?\d+\.mca$/;
const NOT_TERRAIN = /(^|\/)(entities|poi|__MACOSX)\//;
const MOST_UNZIPPED_FILES = 16;

function folderOf(readers: Map<string, Reader>): Folder {
  const paths = [...readers.keys()];
  return {
    list(folder) {
      const inside = paths.filter((path) => path.startsWith(folder));
      return [...new Set(inside.map((path) => path.slice(folder.length).split('/')[0]))];
    },
    read(path, offset, into) {
      const part = readers.get(path)?.(offset, into.length);
      if (part) into.set(part);
      return part?.length ?? 0;
    },
  };
}

/** Reads only the parts of files that the library asks for, so a save may be of any size. */
export function pickedFolder(files: Picked[], top: string): Folder {
  const readerOf =
    (file: File): Reader =>
    (offset, length) =>
      new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(offset, offset + length)));
  return folderOf(new Map(files.map(({ path, file }) => [path.slice(top.length), readerOf(file)])));
}

function namesIn(zip: Uint8Array): string[] {
  const names: string[] = [];
  try {
    unzipSync(zip, { filter: ({ name }) => !names.push(name) });
  } catch (cause) {
    throw new Error('this is not a whole zip file', { cause });
  }
  return names;
}

/** The world that lies highest in a zip. A file is unpacked when it is first read. */
export function zippedFolder(zip: Uint8Array): Folder {
  const names = new Map(namesIn(zip).map((name) => [name.replaceAll('\\', '/'), name]));
  const tops = [...names.keys()].flatMap((path) =>
    NOT_TERRAIN.test(path) ? [] : (REGION.exec(path)?.[1] ?? []),
  );
  const [top] = tops.sort((a, b) => a.length - b.length);
  if (top === undefined)
    throw new Error(
      'this zip holds no Minecraft Java world, which would have region files such as r.0.0.mca',
    );
  const unzipped = new Map<string, Uint8Array>();
  const readerOf =
    (name: string): Reader =>
    (offset, length) => {
      if (!unzipped.has(name)) {
        if (unzipped.size === MOST_UNZIPPED_FILES) unzipped.clear();
        unzipped.set(name, unzipSync(zip, { filter: (file) => file.name === name })[name]);
      }
      return (unzipped.get(name) as Uint8Array).subarray(offset, offset + length);
    };
  const inside = [...names].filter(([path]) => path.startsWith(top));
  return folderOf(new Map(inside.map(([path, name]) => [path.slice(top.length), readerOf(name)])));
}
