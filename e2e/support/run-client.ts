import { EventEmitter, once } from 'node:events';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { isOver, type Frame } from '@/lib/lab/frame';

const FRAME_DEADLINE_MS = 90_000;

export type LiveFrame<State> = Frame<State> & { state: State };

export function postJson(url: string, body: unknown): Promise<Response> {
  const headers = { 'Content-Type': 'application/json' };
  return fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
}

async function accepted(request: Promise<Response>): Promise<Response> {
  const response = await request;
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return response;
}

/** Drives one run through the public HTTP interface, as a reader's page does. */
export class RunClient<State, Action> {
  readonly frames: Frame<State>[] = [];
  readonly arrivedAtMs: number[] = [];
  private readonly arrivals = new EventEmitter();
  private stream = new AbortController();

  private constructor(readonly url: string) {}

  /** Resolves once the run is live. */
  static async start<State, Action>(
    siteUrl: string,
    scenario: unknown,
  ): Promise<RunClient<State, Action>> {
    const run = await RunClient.request<State, Action>(siteUrl, scenario);
    await run.until(() => true);
    return run;
  }

  static async request<State, Action>(
    siteUrl: string,
    scenario: unknown,
  ): Promise<RunClient<State, Action>> {
    const response = await accepted(postJson(`${siteUrl}/api/runs`, scenario));
    const { id } = (await response.json()) as { id: string };
    const run = new RunClient<State, Action>(`${siteUrl}/api/runs/${id}`);
    await run.attach();
    return run;
  }

  async attach(): Promise<void> {
    this.stream = new AbortController();
    const { body } = await accepted(fetch(`${this.url}/frames`, { signal: this.stream.signal }));
    const sink = new WritableStream<{ data: string }>({
      write: ({ data }) => {
        this.frames.push(JSON.parse(data) as Frame<State>);
        this.arrivedAtMs.push(performance.now());
        this.arrivals.emit('frame');
      },
    });
    // A stream that breaks shows up as a missed deadline in `until`.
    body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .pipeTo(sink)
      .catch(() => undefined);
  }

  detach(): void {
    this.stream.abort();
  }

  /** The first live frame, from the newest onwards, that passes the test. */
  async until(test: (state: State, frame: Frame<State>) => unknown): Promise<LiveFrame<State>> {
    const frame = await this.firstFrame(
      (frame) => isOver(frame.phase) || (frame.state !== null && Boolean(test(frame.state, frame))),
    );
    if (isOver(frame.phase)) throw new Error(`The run is over: ${frame.message}`);
    return frame as LiveFrame<State>;
  }

  untilOver(): Promise<Frame<State>> {
    return this.firstFrame((frame) => isOver(frame.phase));
  }

  /** Resolves once the newest frame reflects the action. */
  async act(action: Action): Promise<void> {
    const response = await accepted(postJson(`${this.url}/actions`, action));
    const { sequence } = (await response.json()) as Frame;
    await this.firstFrame((frame) => frame.sequence >= sequence);
  }

  async stop(): Promise<void> {
    await accepted(fetch(this.url, { method: 'DELETE' }));
    this.detach();
  }

  async firstFrame(test: (frame: Frame<State>) => boolean): Promise<Frame<State>> {
    const signal = AbortSignal.timeout(FRAME_DEADLINE_MS);
    for (let index = Math.max(0, this.frames.length - 1); ; index += 1) {
      while (index >= this.frames.length) {
        await once(this.arrivals, 'frame', { signal }).catch(() => {
          throw new Error(`No such frame came. The last: ${JSON.stringify(this.frames.at(-1))}`);
        });
      }
      const frame = this.frames[index];
      if (frame && test(frame)) return frame;
    }
  }
}
