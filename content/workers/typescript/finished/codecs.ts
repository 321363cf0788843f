import { decompress as unzstd } from 'fzstd';
import kafkajs from 'kafkajs';
import lz4 from 'lz4js';
import snappy from 'snappyjs';

// KafkaJS reads only gzip, and one batch in another codec would stop a lane for good.

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

/** Java's clients write a header, and then blocks that each follow their length. Others write one bare block. */
function unsnappy(bytes: Buffer): Uint8Array {
  if (!bytes.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return snappy.uncompress(bytes);
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER_BYTES; at < bytes.length;) {
    const end = at + 4 + bytes.readUInt32BE(at);
    blocks.push(snappy.uncompress(bytes.subarray(at + 4, end)));
    at = end;
  }
  return Buffer.concat(blocks);
}

function readingWith(decompress: (bytes: Buffer) => Uint8Array): () => object {
  return () => ({ decompress: (bytes: Buffer) => Buffer.from(decompress(bytes)) });
}

const { CompressionCodecs, CompressionTypes } = kafkajs;
CompressionCodecs[CompressionTypes.Snappy] = readingWith(unsnappy);
CompressionCodecs[CompressionTypes.LZ4] = readingWith(lz4.decompress);
CompressionCodecs[CompressionTypes.ZSTD] = readingWith(unzstd);
