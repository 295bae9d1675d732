// Generated rules as text, with no more brackets than they need.
const LEVELS = { or: 1, and: 2, '+': 5, '-': 5, '*': 6, '/': 6 };
const [CHOICE, NOT, COMPARISON, SIGN, ATOM] = [0, 3, 4, 7, 8];

const called = (name, args) => (args.length === 0 ? name : `${name}(${args.join(', ')})`);
const where = (condition) => (condition ? ` where ${formula(condition)}` : '');

function levelled(node) {
  switch (node.kind) {
    case 'number':
    case 'flag':
      return [node.value < 0 ? SIGN : ATOM, String(node.value)];
    case 'word':
      return [ATOM, `"${node.value}"`];
    case 'none':
      return [SIGN, node.text];
    case 'dice':
      return [SIGN, `${node.count.kind ? `(${formula(node.count)})` : node.count}d${node.sides}`];
    case 'name':
    case 'usual':
      return [
        ATOM,
        called(
          node.name ?? 'usual',
          node.args.map((each) => formula(each)),
        ),
      ];
    case 'field':
      return [ATOM, `${formula(node.of, ATOM)}.${node.name}`];
    case 'band':
      return [ATOM, `${node.name}[${formula(node.key)}]`];
    case 'index':
      return [ATOM, `${formula(node.of, ATOM)}[${formula(node.key)}]`];
    case 'unary':
      return node.operator === 'not'
        ? [NOT, `not ${formula(node.operand, NOT)}`]
        : [SIGN, `-${formula(node.operand, SIGN)}`];
    case 'binary': {
      const level = LEVELS[node.operator] ?? COMPARISON;
      const left = formula(node.left, level === COMPARISON ? level + 1 : level);
      return [level, `${left} ${node.operator} ${formula(node.right, level + 1)}`];
    }
    case 'if':
      return [CHOICE, `if ${formula(node.condition)} then ${formula(node.yes)} else ${formula(node.no)}`];
    default: {
      const loops = node.loops.map(({ name, list }) => ` for ${name} in ${formula(list)}`);
      return [ATOM, `${node.how}(${formula(node.value)}${loops.join('')}${where(node.where)})`];
    }
  }
}

function formula(node, least = CHOICE) {
  const [level, text] = levelled(node);
  return level < least ? `(${text})` : text;
}

function under(heading, body) {
  const lines = body.length === 0 ? ['do nothing'] : body.flatMap(statement);
  return lines.length === 1 && !lines[0].includes(':')
    ? [`${heading}: ${lines[0]}`]
    : [`${heading}:`, ...lines.map((line) => `  ${line}`)];
}

function statement(node) {
  const who = node.who && formula(node.who, ATOM);
  switch (node.kind) {
    case 'let':
      return [`let ${node.name} = ${formula(node.value)}`];
    case 'change':
      return [`${formula(node.subject)} ${node.operator} ${formula(node.value)}`];
    case 'run':
      return [formula(node.step)];
    case 'if':
      return [
        ...under(`if ${formula(node.condition)}`, node.yes),
        ...(node.no.length > 0 ? under('else', node.no) : []),
      ];
    case 'for':
      return under(`for each ${node.name} in ${formula(node.list)}${where(node.where)}`, node.body);
    case 'at once':
      return under('at once', node.body);
    case 'choose':
      return [`choose ${node.name}${where(node.where)} by ${node.name}.cost`];
    case 'count':
      return [`count ${node.metric} for ${who}${node.amount ? `: ${formula(node.amount)}` : ''}`];
    case 'say':
      return [`say "It is {${formula(node.value).replaceAll(/.*".*/g, 'round')}}."`];
    default:
      return [`${who} ${node.kind === 'wins' ? 'wins' : 'is beaten'} by "${node.way}"`];
  }
}

export function print(definitions) {
  const lines = definitions.flatMap(({ kind, name, parameters, value, body }) => {
    if (kind === 'metric') return `metric ${name} "Some ${name}"`;
    const heading = called(
      name,
      parameters.map((each) => each.name),
    );
    if (kind === 'step') return under(`step ${heading}`, body);
    return `${{ each: 'each has ', duel: 'the duel has ', formula: '' }[kind]}${heading} = ${formula(value)}`;
  });
  return `${lines.join('\n')}\n`;
}
