// Turns the engine's file back into WebAssembly. tools/web/pack.go writes it, and describes the format.

const [TEMPLATES, TOKENS, RUNS, LAST_OF_DIFFERENCES, STREAMS] = [0, 1, 2, 4, 15];
const HOLE = 256;

/**
 * @param {Uint8Array} packed with its gzip taken off
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function unpack(packed) {
  const header = new DataView(packed.buffer, packed.byteOffset);
  const module = new Uint8Array(header.getUint32(0, true));
  /** Where each stream goes on. */
  const at = new Int32Array(STREAMS);
  for (let stream = 0, start = 4 * (STREAMS + 1); stream < STREAMS; stream++) {
    at[stream] = start;
    start += header.getUint32(4 * (stream + 1), true);
  }
  const last = new Float64Array(STREAMS);

  /** @param {number} stream */
  function byteOf(stream) {
    const i = at[stream] ?? 0;
    at[stream] = i + 1;
    return packed[i] ?? 0;
  }

  /** @param {number} stream */
  function signedOf(stream) {
    for (let value = 0, unit = 1; ; unit *= 128) {
      const byte = byteOf(stream);
      if (byte < 128) return value + (byte < 64 ? byte : byte - 128) * unit;
      value += (byte - 128) * unit;
    }
  }

  /** @type {(stream: number, end: number) => number} Fills a hole at the module's end, and returns the new end. */
  function fill(stream, end) {
    if (stream > LAST_OF_DIFFERENCES) {
      for (let byte = 128; byte >= 128; module[end++] = byte) byte = byteOf(stream);
    } else if (stream > RUNS) {
      let value = (last[stream] ?? 0) + signedOf(stream);
      last[stream] = value;
      for (; value < -64 || value >= 64; value = Math.floor(value / 128)) module[end++] = value | 128;
      module[end++] = value & 127;
    } else {
      const [length, stride] = [signedOf(RUNS), signedOf(RUNS)];
      let from = at[RUNS] ?? 0;
      for (let first = end; first < end + stride; first++) {
        for (let i = first; i < end + length; i += stride) module[i] = packed[from++] ?? 0;
      }
      at[RUNS] = from;
      end += length;
    }
    return end;
  }

  const templates = Array.from({ length: signedOf(TEMPLATES) }, () =>
    Uint16Array.from({ length: signedOf(TEMPLATES) }, () => signedOf(TEMPLATES)),
  );
  for (let end = 0; end < module.length; ) {
    let token = 0;
    for (let byte = 255; byte === 255; token += byte) byte = byteOf(TOKENS);
    const template = templates[token];
    if (!template) throw new Error("its file is damaged");
    for (let i = 0; i < template.length; i++) {
      const item = template[i] ?? 0;
      if (item < HOLE) module[end++] = item;
      else end = fill(item - HOLE, end);
    }
  }
  return module;
}
