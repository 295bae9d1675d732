import { testTallies } from './frozen.js';

testTallies('dnd3');
