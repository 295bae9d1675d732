import { testTallies } from './frozen.js';

testTallies('odnd');
