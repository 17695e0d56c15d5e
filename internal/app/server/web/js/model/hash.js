/**
 * The 64-bit FNV-1a hash of a text, in base 36. Stored games and records are named by it.
 * @param {string} text
 */
export function hashOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const char of text) hash = BigInt.asUintN(64, (hash ^ BigInt(char.codePointAt(0) ?? 0)) * 0x100000001b3n);
  return hash.toString(36);
}
