import { bootBareBroker } from './bare-broker';
import { measureBareLanes } from './bare-lanes';

// A process and a JVM of its own, so that the bare script starts as cold as the product does.
const broker = await bootBareBroker();
const figures = await measureBareLanes(
  broker.address,
  Number(process.argv[2]),
  Number(process.argv[3]),
);
await broker.stop();
console.log(JSON.stringify({ ...figures, bootMs: broker.bootMs }));
