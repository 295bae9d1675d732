import { enumerateAll, sample } from '../sim/work.js';

self.onmessage = ({ data: { name, input } }) => {
  try {
    self.postMessage({ value: name === 'sample' ? sample(input) : enumerateAll(input) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
