// Runs before anything is installed, so it imports nothing and parses on old versions of Node.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (process.platform === 'win32') {
  console.error('Kafka Lanes runs on Linux and macOS. On Windows, start it inside WSL.');
  process.exit(1);
}
if (major < 20 || (major === 20 && minor < 11)) {
  console.error(`Kafka Lanes needs Node 20.11 or newer, and this is ${process.version}.`);
  process.exit(1);
}
