import { deflateSync } from 'node:zlib';
import nbt from 'prismarine-nbt';

/** A region file whose one chunk, at 0,0, is filled with a block from y 0 to 15. */
export function regionOf(block, change = (packed) => packed) {
  const palette = nbt.list(nbt.comp([{ Name: nbt.string(block) }]));
  const chunk = nbt.comp(
    {
      DataVersion: nbt.int(3700),
      xPos: nbt.int(0),
      zPos: nbt.int(0),
      Status: nbt.string('minecraft:full'),
      sections: nbt.list(nbt.comp([{ Y: nbt.byte(0), block_states: nbt.comp({ palette }) }])),
    },
    '',
  );
  const packed = change(deflateSync(nbt.writeUncompressed(chunk), { level: 0 }));
  const region = Buffer.alloc(3 * 4096);
  region.writeUInt32BE((2 << 8) | 1, 0);
  region.writeUInt32BE(packed.length + 1, 8192);
  region.set([2, ...packed], 8196);
  return region;
}
