// The player's items as the server knows them.
import prismarineItem from 'prismarine-item';

const HOTBAR = 36;
const FIRST_SLOT = 9;

export class Inventory {
  /** Each `{ name, type, count }`, and the level of each enchantment by its name. */
  slots = [];
  selected = 0;
  #cursor;

  constructor(referee) {
    this.referee = referee;
    this.Item = prismarineItem(referee.registry);
  }

  get held() {
    return this.slots[HOTBAR + this.selected];
  }

  /** `enchantments` is like `{ efficiency: 5 }`. By default the item goes outside the hotbar. */
  give(name, count = 1, { slot, ...enchantments } = {}) {
    if (slot === undefined) for (slot = FIRST_SLOT; this.slots[slot];) slot++;
    const type = this.referee.registry.itemsByName[name].id;
    this.slots[slot] = { name, type, count, enchantments, ...enchantments };
    this.#report(slot);
  }

  spendHeld() {
    const slot = HOTBAR + this.selected;
    if (this.referee.gameMode !== 'creative' && --this.held.count === 0)
      this.slots[slot] = undefined;
    this.#report(slot);
  }

  replaceHeld(name) {
    if (this.referee.gameMode !== 'creative') this.give(name, 1, { slot: HOTBAR + this.selected });
  }

  /** A left click swaps the slot with the cursor, which is all that `bot.equip` needs. */
  click({ slot, action, windowId }) {
    [this.slots[slot], this.#cursor] = [this.#cursor, this.slots[slot]];
    if (action !== undefined)
      this.referee.send('transaction', { windowId, action, accepted: true });
  }

  #report(slot) {
    const item = this.Item.toNotch(this.slots[slot] && this.#itemOf(this.slots[slot]));
    this.referee.send('set_slot', { windowId: 0, stateId: 0, slot, item });
  }

  #itemOf({ type, count, enchantments }) {
    const { registry } = this.referee;
    const item = new this.Item(type, count);
    const levels = Object.entries(enchantments);
    if (!levels.length) return item;
    if (registry.supportFeature('itemsWithComponents')) {
      const list = levels.map(([name, level]) => ({
        id: registry.enchantmentsByName[name].id,
        level,
      }));
      item.components.push({ type: 'enchantments', data: { enchantments: list } });
    } else item.enchants = levels.map(([name, lvl]) => ({ name, lvl }));
    return item;
  }
}
