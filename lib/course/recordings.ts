import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Recording } from '../lab/recording';

export function recordingPath(lessonDir: string, labId: string): string {
  return join(lessonDir, `${labId}.recording.json.gz`);
}

export function readRecording<Of = Recording>(lessonDir: string, labId: string): Of {
  return JSON.parse(gunzipSync(readFileSync(recordingPath(lessonDir, labId))).toString()) as Of;
}
