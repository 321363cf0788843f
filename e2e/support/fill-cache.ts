import { Product } from './product';

/** Downloads Kafka once if need be, before tests that would all do so at the same time. */
export default async function fillCache(): Promise<void> {
  const product = new Product();
  await product.ready();
  await product.pressCtrlC();
}
