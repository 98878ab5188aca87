import type { Address } from './view.js';

export function parseAddress(hash: string): Address {
  return Object.fromEntries(new URLSearchParams(hash.replace(/^#/, '')));
}

/** Commas are left readable. */
export function formatAddress(address: Address): string {
  const present = Object.entries(address).filter(([, value]) => value !== undefined);
  return `#${String(new URLSearchParams(present as string[][])).replaceAll('%2C', ',')}`;
}

/** The `length` numbers of a list such as "3,4". */
export function parseNumbers(text: string, name: string, length?: number): number[] {
  const numbers = text.split(',').map((item) => (item.trim() ? Number(item) : NaN));
  if (numbers.some(Number.isNaN) || (length && numbers.length !== length))
    throw new Error(
      `the link's "${name}" must be ${length ?? 'some'} numbers, not "${text.slice(0, 40)}"`,
    );
  return numbers;
}

/** Longer states stay out of the address, since such links do not survive being sent. */
export const LONGEST_STATE = 32_000;
