import { testTallies } from './frozen.js';

testTallies('darksun');
