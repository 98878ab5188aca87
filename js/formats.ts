import { Out, c, type C, type Declared } from './binding/index.js';
import { asBytes, type Contents } from './input.js';

export interface Format {
  name: string;
  canRead: boolean;
  canWrite: boolean;
}

/** The file formats of the module that is loaded. */
export function formats(): Format[] {
  const list: Format[] = [];
  for (let name; (name = c.ww_format_name(list.length));)
    list.push({ name, canRead: c.ww_format_can_read(name), canWrite: c.ww_format_can_write(name) });
  return list;
}

/** The name of the format that a file appears to be in. */
export function detectFormat(contents: Contents): string | undefined {
  const bytes = asBytes(contents);
  return c.ww_format_detect(bytes, bytes.length) || undefined;
}

/** A message of the C library, with the options that it names in JavaScript's spelling.
 * @internal */
export function respelled(message: string): string {
  const warning = new Out<C.ww_error>({ status: 'ok', message });
  c.ww_respell_message(warning, 'javascript');
  return warning.value.message;
}

export interface WarningOption {
  /** Hears of what is odd but need not stop the work. Default: `console.warn`. */
  onWarning?: (message: string) => void;
}

export interface ReadOptions extends Declared.ReadOptions, WarningOption {
  /** The file's name, to put before messages. */
  name?: string;
}
