// Small worlds in prismarine's own chunks, for the server and for the refereed bot.
import prismarineBlock from 'prismarine-block';
import prismarineChunk from 'prismarine-chunk';
import { Vec3 } from 'vec3';

export const at = (x, y, z) => new Vec3(x, y, z);

/** The state of "stone" or "ladder[facing=west]"; a number is a state already. */
export function stateOf(registry, text) {
  if (typeof text === 'number') return text;
  const [name, ...pairs] = text.split(/[[\],]/).filter(Boolean);
  const { id, defaultState = id * 16 } = registry.blocksByName[name];
  if (!pairs.length) return defaultState;
  const Block = prismarineBlock(registry);
  const given = Object.fromEntries(pairs.map((pair) => pair.split('=')));
  const properties = { ...Block.fromStateId(defaultState, 0).getProperties(), ...given };
  return Block.fromProperties(name, properties, 0).stateId;
}

export function* cellsOf([x0, y0, z0], [x1, y1, z1]) {
  for (let y = y0; y <= y1; y++)
    for (let z = z0; z <= z1; z++) for (let x = x0; x <= x1; x++) yield at(x, y, z);
}

/** Bedrock up to y 4, so that a bot stands at 5. */
export const GROUND = ['bedrock', [-Infinity, 4, -Infinity], [Infinity, 4, Infinity]];

/** Makes chunks from boxes, each `[block, corner, opposite corner]`. Later ones win. */
export function landOf(registry, boxes) {
  const Chunk = prismarineChunk(registry);
  return (chunkX, chunkZ) => {
    const [chunk, corner] = [new Chunk(), at(chunkX * 16, 0, chunkZ * 16)];
    for (const [block, from, to = from] of boxes) {
      const low = at(...from)
        .minus(corner)
        .max(at(0, -64, 0));
      const high = at(...to)
        .minus(corner)
        .min(at(15, 255, 15));
      const state = stateOf(registry, block);
      for (const cell of cellsOf(low.toArray(), high.toArray())) chunk.setBlockStateId(cell, state);
    }
    return chunk;
  };
}

/** A corridor along x at z 0, open to the sky, that can be neither left nor dug. */
export const corridor = (length, height = 12) => [
  GROUND,
  ['bedrock', [-1, 4, -1], [length + 1, height, 1]],
  ['air', [0, 5, 0], [length, height, 0]],
];

export const doorAt = (x, y, z) => [
  ['oak_door[facing=east,half=lower]', [x, y, z]],
  ['oak_door[facing=east,half=upper]', [x, y + 1, z]],
];
