import { ensureBrowser } from '../support/browser';
import { Product } from '../support/product';

export default async function startCourse() {
  ensureBrowser();
  const product = new Product();
  process.env.COURSE_URL = (await product.ready()).url;
  return () => product.pressCtrlC();
}
