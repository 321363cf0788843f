import { Product } from '../support/product';

export default async function startCourse({ provide }) {
  const product = new Product();
  provide('course', { ...(await product.ready()), pid: product.pid });
  return () => product.pressCtrlC();
}
