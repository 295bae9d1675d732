export { enumerateAll, sample } from '../sim/work.js';
