import { CHECK_PATH, type CheckReport } from '../../../check/report';
import type { Health } from '../../../lab/health';
import { readAnnouncements, type Announcement } from '../announcement';
import { TOKEN_HEADER } from '../check-endpoint';

const ANSWER_MS = 5_000;

/** A course that runs on this machine, whose pages can follow a check. */
export class RunningCourse {
  private unsent: CheckReport | null = null;
  private sending: Promise<void> | null = null;

  private constructor(
    readonly announcement: Announcement,
    /** Null unless it has a broker of its own, and that is ready. */
    readonly broker: string | null,
  ) {}

  /** Of several, it takes one that keeps its progress in `dataDir`, since that is this reader's. */
  static async find(cacheDir: string, dataDir: string): Promise<RunningCourse | null> {
    const isOwn = ({ progressDir }: Announcement): number => Number(progressDir === dataDir);
    for (const announcement of readAnnouncements(cacheDir).sort((a, b) => isOwn(b) - isOwn(a))) {
      const health = await fetch(`${announcement.url}/api/health`, {
        signal: AbortSignal.timeout(ANSWER_MS),
      })
        .then((response) => response.json() as Promise<Health>)
        .catch(() => null);
      if (!health?.kafka) continue;
      const hasOwnBroker = health.kafka === 'ready' && !health.isOutside;
      return new RunningCourse(announcement, hasOwnBroker ? health.broker : null);
    }
    return null;
  }

  get canFollow(): boolean {
    return this.announcement.progressDir !== null;
  }

  /** A report is a whole snapshot, so a slow course just misses some. Resolves when this one is sent. */
  show(report: CheckReport): Promise<void> {
    if (!this.canFollow) return Promise.resolve();
    this.unsent = report;
    return (this.sending ??= this.sendAll());
  }

  private async sendAll(): Promise<void> {
    const { url, token } = this.announcement;
    while (this.unsent) {
      const body = JSON.stringify(this.unsent);
      this.unsent = null;
      const request = { method: 'POST', headers: { [TOKEN_HEADER]: token }, body };
      // A check goes on without its page.
      await fetch(url + CHECK_PATH, { ...request, signal: AbortSignal.timeout(ANSWER_MS) }).catch(
        () => null,
      );
    }
    this.sending = null;
  }
}
