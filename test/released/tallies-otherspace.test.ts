import { testTallies } from './frozen.js';

testTallies('otherspace');
