import fc from 'fast-check';
import { between } from '../../support/arbitraries.js';
import { matrixExperiments } from '../matrix/experiments.js';

export function experiments({ small }) {
  const points = small ? between(0, 130) : fc.oneof(between(0, 200), fc.constant('roll'));
  return matrixExperiments('adnd1', { small }, fc.record({ points }));
}
