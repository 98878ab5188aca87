// The functions of include/wendway/, under their C names.
//
// - Structs are objects with camelCase keys, and enums are short names such as "never".
// - A const pointer takes a value, a list, a typed array, an address or null. A writable one takes
//   an Out, a typed array or an address. Copies and callbacks last for the call.
// - A failing status is thrown, so there is no error argument. If the argument before it is left
//   out too, what C writes there is returned.
import * as errors from '../errors.js';
import { enums, schema, type Functions, type ww_error } from '../generated/api.js';
import { CallArena } from './arena.js';
import { rethrowFromCallback } from './callbacks.js';
import { marshalFor } from './marshal.js';
import { exported, type Raw } from './module.js';
import type { Schema, Type } from './schema.js';

const ERRORS = {
  ok: errors.WendwayError,
  'bad-argument': errors.BadArgumentError,
  'bad-data': errors.BadDataError,
  'too-large': errors.TooLargeError,
  'no-memory': errors.NoMemoryError,
  'io-failed': errors.IoError,
  cancelled: errors.CancelledError,
};

type Declaration = Schema['functions'][string];
type Call = (values: unknown[], arena: CallArena) => unknown;

function lowerArguments({ parameters, names }: Declaration) {
  const inputs = parameters.map(marshalFor);
  return (values: unknown[], arena: CallArena): Raw[] =>
    values.map((value, i) => inputs[i].lower(value, arena, names[i]));
}

function failingCall(name: string, declaration: Declaration): Call {
  const [target, lower] = [exported(name), lowerArguments(declaration)];
  const count = declaration.parameters.length - 1;
  const last = declaration.parameters[count - 1] as { pointer: Type };
  const error = marshalFor('ww_error');
  return (values, arena) => {
    const raw = lower(values, arena);
    const output = raw.length < count ? marshalFor(last.pointer) : undefined;
    if (output) raw.push(arena.allocate(output.size));
    const errorAt = arena.allocate(error.size);
    const status = target(...raw, errorAt);
    rethrowFromCallback();
    if (status === enums.ww_status.ok) return output?.read(Number(raw[count - 1]));
    exported('ww_respell_message')(errorAt, enums.ww_face.javascript);
    const failure = error.read(errorAt) as ww_error;
    throw new ERRORS[failure.status](failure.message);
  };
}

function plainCall(name: string, declaration: Declaration): Call {
  const [target, lower] = [exported(name), lowerArguments(declaration)];
  const { result } = declaration;
  const output = result === 'void' ? undefined : marshalFor(result);
  // A struct comes back through a hidden first argument.
  const hiddenSize = typeof result === 'string' ? schema.structs[result]?.size : undefined;
  return (values, arena) => {
    const raw = lower(values, arena);
    if (hiddenSize) raw.unshift(arena.allocate(hiddenSize));
    const answer = target(...raw);
    rethrowFromCallback();
    return output?.lift(hiddenSize ? raw[0] : answer);
  };
}

function bind(name: string, declaration: Declaration) {
  let call: Call | undefined;
  return (...values: unknown[]) => {
    call ??= (declaration.canFail ? failingCall : plainCall)(name, declaration);
    const arena = new CallArena();
    try {
      return call(values, arena);
    } finally {
      arena.release();
    }
  };
}

export const c = Object.fromEntries(
  Object.entries(schema.functions).map(([name, declaration]) => [name, bind(name, declaration)]),
) as unknown as Functions;
