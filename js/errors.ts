/** The base of every error that Wendway throws. Having no route is an answer, never an error. */
export class WendwayError extends Error {
  override name = 'WendwayError';
}

/** An option or point is out of range, or options contradict each other. */
export class BadArgumentError extends WendwayError {
  override name = 'BadArgumentError';
}

/** A file, code or array is malformed, cut short, or of an unknown kind. */
export class BadDataError extends WendwayError {
  override name = 'BadDataError';
}

/** The input is past one of the documented limits. */
export class TooLargeError extends WendwayError {
  override name = 'TooLargeError';
}

/** WebAssembly's memory is full. */
export class NoMemoryError extends WendwayError {
  override name = 'NoMemoryError';
}

/** A file could not be read or written. */
export class IoError extends WendwayError {
  override name = 'IoError';
}

/** An `onProgress` callback returned false. */
export class CancelledError extends WendwayError {
  override name = 'CancelledError';
}
