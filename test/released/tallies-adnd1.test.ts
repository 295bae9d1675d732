import { testTallies } from './frozen.js';

testTallies('adnd1');
