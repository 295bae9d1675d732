import { expect, test } from 'vitest';
import { cpuQuota } from '../../src/node/cores.js';
import { workspace } from '../support/cli.js';

const version1 = (quota, group = '') => ({
  [`cpu/${group}cpu.cfs_quota_us`]: `${quota}\n`,
  [`cpu/${group}cpu.cfs_period_us`]: '100000\n',
});

test.each([
  ['in a container', '0::/', { 'cpu.max': '150000 100000\n' }, 1.5],
  ['below one core', '0::/', { 'cpu.max': '25000 100000\n' }, 0.25],
  ['with no limit', '0::/', { 'cpu.max': 'max 100000\n' }, Infinity],
  [
    'set on an outer group',
    '0::/a/b',
    { 'a/cpu.max': '200000 100000\n', 'a/b/cpu.max': '400000 100000\n' },
    2,
  ],
  ['of cgroups 1', '3:cpuset:/x\n2:cpu,cpuacct:/a\n0::/', { ...version1(-1), ...version1(300000, 'a/') }, 3],
  ['of cgroups 1, mounted at the group', '2:cpuacct,cpu:/docker/f00d', version1(200000), 2],
  ['of cgroups 1, with no limit', '1:cpu:/', version1(-1), Infinity],
])('a CPU quota %s', (_, memberships, files, cores) => {
  const space = workspace({ 'proc/self/cgroup': `${memberships}\n` });
  for (const [name, text] of Object.entries(files)) space.write(`sys/fs/cgroup/${name}`, text);
  expect(cpuQuota(space.root)).toBe(cores);
});

test('a system without cgroups has no quota', () => {
  expect(cpuQuota(workspace().root)).toBe(Infinity);
});
