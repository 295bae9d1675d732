import { expect, test } from 'vitest';
import { figure, measured, measuredChange } from '../../src/reports/numbers.js';
import { certain, wilson } from '../../src/sim/intervals.js';

const around = (value, half) => ({ value, low: value - half, high: value + half });
const plain = (words) => words.replace('\u00a0', ' ');

test.each([
  [certain(4095 / 4096), '>99.9%'],
  [certain(1 / 4096), '<0.1%'],
  [certain(1), '100%'],
  [certain(0), '0%'],
  [wilson(0, 1000), '<0.4%'],
  [wilson(1000, 1000), '>99.6%'],
  [{ value: 1, low: 0.004, high: 1 }, '0% to 100%'],
  [{ value: 0, low: 0, high: 0.996 }, '0% to 100%'],
  [wilson(409, 1000), '41% ±4'],
  [wilson(408_900, 1e6), '40.9% ±0.1'],
  [null, '–'],
])('the share %j is %s', (estimate, shown) => expect(plain(measured(estimate, 'share'))).toBe(shown));

test('digits beyond the interval are not shown', () => {
  expect([4, 0.3, 0.02].map((half) => figure(around(7.4321, half), 'amount'))).toEqual(['7', '7.4', '7.43']);
});

test('a change has its sign', () => {
  const changes = [around(-0.0312, 0.002), around(0.0312, 0.002), certain(0)];
  expect(changes.map((each) => plain(measuredChange(each, 'share')))).toEqual([
    '−3.1 ±0.2',
    '+3.1 ±0.2',
    '0',
  ]);
});
