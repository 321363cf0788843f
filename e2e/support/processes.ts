import { execFileSync } from 'node:child_process';

export interface ProcessInfo {
  pid: number;
  parentPid: number;
  residentMb: number;
  command: string;
}

/** Every process that still runs; one that only waits to be reaped does not. */
export function runningProcesses(): ProcessInfo[] {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,rss=,stat=,args='], {
    encoding: 'utf8',
  });
  return [...table.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]\S*\s+(.*)$/gm)].map(
    ([, pid, parentPid, residentKb, command = '']) => ({
      pid: Number(pid),
      parentPid: Number(parentPid),
      residentMb: Number(residentKb) / 1024,
      command,
    }),
  );
}

/** A process and all its descendants. */
export function processTree(rootPid: number): ProcessInfo[] {
  const all = runningProcesses();
  const tree = all.filter(({ pid }) => pid === rootPid);
  for (const { pid } of tree) tree.push(...all.filter(({ parentPid }) => parentPid === pid));
  return tree;
}
