import fc from 'fast-check';
import { between } from '../../support/arbitraries.js';
import { matrixExperiments } from '../matrix/experiments.js';

export function experiments({ small }) {
  const potential = small ? between(1, 100) : fc.oneof(between(1, 100), fc.constant('roll'));
  const character = fc.oneof(
    fc.record({ potential, points: between(0, 150) }),
    fc.record({ potential, powers: between(0, 18) }),
    fc.record({ potential, level: between(1, small ? 3 : 14) }),
  );
  return matrixExperiments('odnd', { small }, character, {
    crushDefense: fc.constantFrom('thought-shield', 'any'),
  });
}
