import { execFileSync } from 'node:child_process';
import { systemBrowser } from '../support/browser';
import { Product } from '../support/product';

export default async function startCourse() {
  if (!systemBrowser())
    execFileSync('npx', ['playwright', 'install', 'chromium'], { stdio: 'inherit' });
  const product = new Product();
  process.env.COURSE_URL = (await product.ready()).url;
  return () => product.pressCtrlC();
}
