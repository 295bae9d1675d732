// Node 20 counts a container's cores as the host's, and later ones do so where the quota is below one core.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

/** Only Linux has these files, and then only those of one version of cgroups. */
function textOf(...path: string[]): string {
  try {
    return readFileSync(join(...path), 'utf8');
  } catch {
    return '';
  }
}

/** The folders of a control group and of those that hold it, since the quota of each applies. */
function groupsDownTo(path: string): string[] {
  return path.split('/').map((_, depth, names) => names.slice(0, depth + 1).join('/'));
}

/** The cores' worth of time that this process may use. `root` stands for `/`. */
export function cpuQuota(root = '/'): number {
  const memberships = textOf(root, 'proc/self/cgroup');
  const groups = (line: RegExp): string[] => groupsDownTo(line.exec(memberships)?.[1] ?? '');
  const read = (...path: string[]): string => textOf(root, 'sys/fs/cgroup', ...path);
  const version2 = groups(/^0::(.*)/m).map((group) => read(group, 'cpu.max').split(' '));
  const version1 = groups(/[:,]cpu(?:,[^:]*)?:(.*)/).map((group) =>
    ['cpu.cfs_quota_us', 'cpu.cfs_period_us'].map((name) => read('cpu', group, name)),
  );
  // No limit is written as `max` or -1.
  const quotas = [...version2, ...version1].map(([time, period]) => Number(time) / Number(period));
  return Math.min(...quotas.filter((cores) => cores > 0));
}

export function usableCores(): number {
  return Math.min(availableParallelism(), Math.ceil(cpuQuota()));
}
