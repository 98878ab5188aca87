import {
  bytesAt,
  c,
  encodeText,
  keep,
  readSize,
  withArena,
  write,
  writeSize,
  type C,
  type Pointer,
} from '../binding/index.js';

/** A save's folder in any store. Paths start from the folder, use "/", and may begin with "../". */
export interface Folder {
  /** The names in the folder at `path`, where "" is this one; none if it is not there. */
  list(path: string): string[];
  /** Fills `into` from `offset` on, and returns how many bytes there were; 0 if there is no file. */
  read(path: string, offset: number, into: Uint8Array): number;
}

/** Hands a failure of the store to C, which says which part of the world it spoils. */
function reporting(error: Pointer<'ww_error'>, work: () => void): C.ww_status {
  try {
    work();
    return 'ok';
  } catch (cause) {
    const message = cause instanceof Error ? cause.message : String(cause);
    if (error)
      withArena((arena) => write('ww_error', error, { status: 'io-failed', message }, arena));
    return 'io-failed';
  }
}

function send(sink: C.ww_sink, bytes: Uint8Array): void {
  withArena((arena) => {
    const printer = keep('ww_printer', { sink }, arena);
    c.ww_print_bytes(printer, bytes, bytes.length);
    c.ww_printer_finish(printer);
  });
}

/** @internal */
export function asCFolder(folder: Folder): C.ww_folder_in {
  const names = (path: string) => folder.list(path).map((name) => `${name}\0`);
  return {
    list: (_, path, sink, error) =>
      reporting(error, () => send(sink, encodeText(names(path).join('')))),
    read: (_, path, offset, bytes, size, error) =>
      reporting(error, () =>
        writeSize(size, folder.read(path, offset, bytesAt(bytes, readSize(size)))),
      ),
  };
}
