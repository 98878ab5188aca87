// Getting files from the user and handing files back. Nothing is ever sent anywhere.
import { h } from './dom.js';

/** A file, with its path under the folder that was picked. */
export interface Picked {
  path: string;
  file: File;
}

export interface SaveChoice {
  label: string;
  fileName: string;
  /** It holds the answer, and so must wait for a search that is running. */
  needsAnswer?: boolean;
  make(): BlobPart | Promise<BlobPart>;
}

export function pickFiles(onPicked: (files: Picked[]) => void, folder = false): void {
  const input = h('input', { type: 'file', multiple: true, webkitdirectory: folder });
  input.onchange = () =>
    onPicked(
      [...(input.files ?? [])].map((file) => ({
        path: file.webkitRelativePath || file.name,
        file,
      })),
    );
  input.click();
}

async function filesUnder(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Picked[][] = [];
  // A folder's entries come in batches, and an empty one ends them.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (!batch.length) return files.flat();
    files.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

export async function droppedFiles({ items }: DataTransfer): Promise<Picked[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

export async function download({ fileName, make }: SaveChoice): Promise<void> {
  const href = URL.createObjectURL(new Blob([await make()]));
  h('a', { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
