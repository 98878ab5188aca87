import { deflateSync } from 'node:zlib';
import nbt from 'prismarine-nbt';

const SECTOR = 4096;

/** A chunk that is filled with a block from y 0 to 15. */
function packedChunk(block, x, z) {
  const palette = nbt.list(nbt.comp([{ Name: nbt.string(block) }]));
  const chunk = nbt.comp(
    {
      DataVersion: nbt.int(3700),
      xPos: nbt.int(x),
      zPos: nbt.int(z),
      Status: nbt.string('minecraft:full'),
      sections: nbt.list(nbt.comp([{ Y: nbt.byte(0), block_states: nbt.comp({ palette }) }])),
    },
    '',
  );
  return deflateSync(nbt.writeUncompressed(chunk), { level: 0 });
}

function regionFile(chunks) {
  const region = Buffer.alloc((2 + chunks.length) * SECTOR);
  chunks.forEach((packed, i) => {
    region.writeUInt32BE(((2 + i) << 8) | 1, 4 * i);
    region.writeUInt32BE(packed.length + 1, (2 + i) * SECTOR);
    region.set([2, ...packed], (2 + i) * SECTOR + 4);
  });
  return region;
}

/** A region file with one such chunk, at 0,0. */
export const regionOf = (block, change = (packed) => packed) =>
  regionFile([change(packedChunk(block, 0, 0))]);

/** A region file with all its 1,024 chunks. */
export const wideRegionOf = (block, x, z) =>
  regionFile(
    Array.from({ length: 1024 }, (_, i) =>
      packedChunk(block, 32 * x + (i % 32), 32 * z + (i >> 5)),
    ),
  );
