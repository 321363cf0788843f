import type { ICustomPartitioner } from 'kafkajs';
import { kafkajs } from '../../kafka/patches';

/** @param isSpread whether a key's records are dealt out, and so lose their order */
export function spreading(isSpread: (key: unknown) => boolean): ICustomPartitioner {
  // #region partitioner
  return () => {
    const usual = kafkajs.Partitioners.DefaultPartitioner();
    return (args) => {
      if (!isSpread(args.message.key)) return usual(args);
      // Shown no key, the usual partitioner goes round robin.
      return usual({ ...args, message: { ...args.message, key: null } });
    };
  };
  // #endregion
}
