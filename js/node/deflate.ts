import { gunzipSync, gzipSync, inflateSync } from 'node:zlib';

import type { Deflate } from '../binding/codecs.js';

/** Most chunks unpack into one piece of this size. */
const PIECE = 1 << 16;

export const deflate: Deflate = {
  inflate(codec, packed, out) {
    const options = { chunkSize: PIECE, maxOutputLength: Math.max(out.length, 1) };
    try {
      const plain = (codec === 'gzip' ? gunzipSync : inflateSync)(packed, options);
      out.set(plain);
      return plain.length;
    } catch (error) {
      return error instanceof RangeError ? 'too-large' : 'bad-data';
    }
  },
  gzip: (plain) => gzipSync(plain),
};
