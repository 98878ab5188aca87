// A browser's own decompression is asynchronous, so this uses fflate.
import { Gunzip, Unzlib, gzipSync, zlibSync } from 'fflate';

import type { Deflate } from '../binding/codecs.js';

/** Fed in pieces of this size, a decompression bomb is noticed within some megabytes. */
const PIECE = 1 << 14;

const CODECS = {
  gzip: { Stream: Gunzip, pack: gzipSync, trailerSize: 8 },
  zlib: { Stream: Unzlib, pack: zlibSync, trailerSize: 4 },
};

/** fflate writes checksums but never checks them. So `plain` is packed again, without compression,
 * and the trailer that this gives must be the one near the end of `packed`. */
function hasChecksum(codec: keyof typeof CODECS, packed: Uint8Array, plain: Uint8Array): boolean {
  const { pack, trailerSize } = CODECS[codec];
  const trailer = pack(plain, { level: 0 }).subarray(-trailerSize);
  return packed.findLastIndex((_, at) => trailer.every((byte, i) => packed[at + i] === byte)) >= 0;
}

export const deflate: Deflate = {
  inflate(codec, packed, out) {
    let size = 0;
    const stream = new CODECS[codec].Stream((piece) => {
      if (size + piece.length <= out.length) out.set(piece, size);
      size += piece.length;
    });
    try {
      for (let at = 0; at < packed.length && size <= out.length; at += PIECE)
        stream.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);
    } catch {
      // Bytes after the stream end up here too; the checksum tells whether it was whole.
    }
    if (size > out.length) return 'too-large';
    return hasChecksum(codec, packed, out.subarray(0, size)) ? size : 'bad-data';
  },
  gzip: (plain) => gzipSync(plain, { mtime: 0 }),
};
