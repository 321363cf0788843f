const MAX_STREAMS = 3;

/**
 * Tells every panel in this browser of a new stream, and calls `onOusted` once too many newer ones
 * have opened. Web Locks would be exact, but are missing on plain HTTP. Returns a way to let go.
 */
export function claimStream(onOusted: () => void): () => void {
  const channel = new BroadcastChannel('kafka-lanes.streams');
  let newerCount = 0;
  channel.onmessage = () => ++newerCount >= MAX_STREAMS && onOusted();
  channel.postMessage('opened');
  return () => channel.close();
}
