import { randomBytes } from 'node:crypto';
import type { Context } from 'hono';
import { getCookie, getSignedCookie, setCookie, setSignedCookie } from 'hono/cookie';
import { timingSafeEqual } from 'hono/utils/buffer';
import type { CookieOptions } from 'hono/utils/cookie';
import { Refusal } from '../errors';
import { RateLimit } from '../meter/rate-limit';

const READER_COOKIE = 'kafka-lanes-reader';
const PASS_COOKIE = 'kafka-lanes-pass';
const COOKIE_SECONDS = 7 * 86_400;
/** Room for a whole class to type the code in the same second. */
const MAX_ATTEMPTS_PER_SECOND = 40;

function cookieOptions({ req }: Context): CookieOptions {
  const secure = req.header('origin')?.startsWith('https:');
  return { path: '/api', httpOnly: true, sameSite: 'Strict', maxAge: COOKIE_SECONDS, secure };
}

/** A reader is a browser, not an address: a whole class can sit behind one. */
export function readerOf(context: Context): string {
  const known = getCookie(context, READER_COOKIE);
  if (known) return known;
  const reader = randomBytes(12).toString('base64url');
  setCookie(context, READER_COOKIE, reader, cookieOptions(context));
  return reader;
}

/** A code is copied off a slide or said aloud, so case and spaces do not count. */
const normalised = (code: string): string =>
  code.normalize('NFKC').toLowerCase().replace(/\s/g, '');

/** Guards the start of a run. A reader who is in keeps a pass, so guessing never locks them out. */
export class AccessGate {
  private readonly attempts = new RateLimit(MAX_ATTEMPTS_PER_SECOND);

  /** @param secret signs the passes, and is new at each start of the course */
  constructor(
    private readonly code: string | null,
    private readonly secret: string,
  ) {}

  async requirePass(context: Context): Promise<void> {
    if (this.code !== null && !(await getSignedCookie(context, this.secret, PASS_COOKIE)))
      throw new Refusal(401, 'The labs here need an access code.');
  }

  async admit(context: Context, typed: string): Promise<void> {
    if (this.code === null) return;
    if (!this.attempts.tryTake())
      throw new Refusal(429, 'Too many attempts. Try again in a moment.');
    if (!(await timingSafeEqual(normalised(typed), normalised(this.code))))
      throw new Refusal(401, 'That is not the access code.');
    await setSignedCookie(context, PASS_COOKIE, 'admitted', this.secret, cookieOptions(context));
  }
}
