import { newTo } from './merge';
import type { Progress } from './store';

const ONLY_WHILE_OPEN = 'new answers last only while this page is open';

const FILE_CAUSES = {
  newer: 'comes from a newer version of the course',
  damaged: 'is damaged, and some or all of it could not be read',
};

function isInFile({ file, isSiteAnswering }: Progress): boolean {
  return Boolean(file && !file.failure && isSiteAnswering);
}

function isInStorage({ storageTrouble }: Progress): boolean {
  return storageTrouble === null || storageTrouble.kind === 'set-aside';
}

export function isBeingSaved(progress: Progress): boolean {
  return isInFile(progress) || isInStorage(progress);
}

export interface Notice {
  text: string;
  /** Whether new answers are kept as well as ever, so that the reader need be told only once. */
  isSaving: boolean;
}

function troublesWithFile(progress: Progress): Notice[] {
  const { file } = progress;
  if (!file) return [];
  if (file.failure) {
    const meanwhile = isInStorage(progress) ? ' Meanwhile it is kept in this browser only.' : '';
    const text = `Progress could not be saved in ${file.path}: ${file.failure}.${meanwhile}`;
    return [{ text, isSaving: false }];
  }
  if (
    !progress.isSiteAnswering &&
    isInStorage(progress) &&
    newTo(file.events, progress.log).length > 0
  ) {
    const text =
      'The course is not running, so your latest answers are in this browser only. They reach your progress file when you next open the course at this address.';
    return [{ text, isSaving: false }];
  }
  return file.untouched.map(({ path, condition }) => ({
    text: `The progress file ${path} ${FILE_CAUSES[condition]}. It is left untouched, and new answers go to ${file.path}.`,
    isSaving: true,
  }));
}

function troubleWithStorage(progress: Progress): string | null {
  const { storageTrouble } = progress;
  switch (storageTrouble?.kind) {
    case 'set-aside':
      return `Some of your saved progress could not be read. It is kept aside, unchanged, in this browser’s storage as ${storageTrouble.key}. New answers are saved as usual.`;
    case 'newer':
      return `The progress in this browser comes from a newer version of the course, so it is left untouched. Until you update, ${isInFile(progress) ? 'new answers go to the progress file alone' : ONLY_WHILE_OPEN}.`;
    case 'cannot-save':
      return isInFile(progress)
        ? null
        : `This browser’s storage is full or blocked. The lesson works, but ${ONLY_WHILE_OPEN}.`;
    case undefined:
      return null;
  }
}

/** Everything about the keeping of progress that the reader should be told. */
export function troublesWith(progress: Progress): Notice[] {
  const text = troubleWithStorage(progress);
  return [
    ...troublesWithFile(progress),
    ...(text ? [{ text, isSaving: isBeingSaved(progress) }] : []),
  ];
}
