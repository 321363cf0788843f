import { Product, type LaunchOptions } from '../support/product';

/** Starts the built product afresh. `bootMs` runs from the command to Kafka being ready. */
export async function withProduct<Result>(
  work: (url: string, pid: number, bootMs: number) => Promise<Result>,
  env?: LaunchOptions['env'],
): Promise<Result> {
  const startedAtMs = performance.now();
  const product = new Product({ env });
  try {
    const { url } = await product.ready();
    return await work(url, product.pid, performance.now() - startedAtMs);
  } finally {
    await product.pressCtrlC();
  }
}
