// How the bundles and the tests import the grammar and the rule texts.
import { lezer } from '@lezer/generator/rollup';

const ruleText = {
  name: 'rule-text',
  transform: {
    filter: { id: /\.rules$/ },
    handler: (text) => ({
      code: `export default ${JSON.stringify(text.replaceAll('\r\n', '\n'))};`,
      map: null,
    }),
  },
};

export const plugins = () => [lezer(), ruleText];
