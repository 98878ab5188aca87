// The compression that the file formats borrow; see include/wendway/codecs.h.
import { decompressBlock } from 'lz4js';
import { hash } from 'lz4js/xxh32.js';

import type { ww_codec, ww_codecs_in } from '../generated/api.js';
import { readSize, writeSize } from './memory.js';
import { bytesAt } from './module.js';

/** The size that a stream unpacked to, or why it did not. */
export type Unpacked = number | 'too-large' | 'bad-data';

/** What Node and browsers each bring. */
export interface Deflate {
  /** Checks the stream's checksum, and ignores any bytes after it. */
  inflate(codec: 'gzip' | 'zlib', packed: Uint8Array, out: Uint8Array): Unpacked;
  gzip(plain: Uint8Array): Uint8Array;
}

export function codecs(deflate: Deflate): ww_codecs_in {
  function unpack(codec: ww_codec, packed: Uint8Array, out: Uint8Array): Unpacked {
    if (codec !== 'lz4') return deflate.inflate(codec, packed, out);
    const size = decompressBlock(packed, out, 0, packed.length, 0);
    return size <= out.length ? size : 'bad-data';
  }
  return {
    unpack(_, codec, packed, packedSize, out, outSize) {
      const result = unpack(codec, bytesAt(packed, packedSize), bytesAt(out, readSize(outSize)));
      if (typeof result === 'string') return result;
      writeSize(outSize, result);
      return 'ok';
    },
    gzip(_, plain, plainSize, out, outSize) {
      const packed = deflate.gzip(bytesAt(plain, plainSize));
      bytesAt(out, readSize(outSize)).set(packed);
      writeSize(outSize, packed.length);
      return 'ok';
    },
    xxh32: (_, data, size, seed) => hash(seed, bytesAt(data, size), 0, size) >>> 0,
  };
}
