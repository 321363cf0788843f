import { Product } from '../support/product';

export default async function startCourse({ provide }) {
  const product = new Product();
  provide('course', await product.ready());
  return () => product.pressCtrlC();
}
