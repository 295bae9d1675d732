// A shape is the answers that a cell gave while its rules were specialised. Cells that answer alike share the code.
import type { Node } from './node.js';
import { BY_TABLE } from './node.js';
import type { Reading } from './reading.js';

export interface Question {
  readonly node: Node;
  /** Of a table, only which values it has, and not where. */
  readonly loosely: boolean;
}

export function answersOf({ node, loosely }: Question, reading: Reading): unknown[] {
  const answers: unknown[] = [];
  reading.tabulate(node, (value) => void (loosely && answers.includes(value) ? 0 : answers.push(value)));
  return loosely ? answers.sort() : answers;
}

const [ALL, SOME] = [false, true].map(
  (loosely) => (node: Node, reading: Reading) => JSON.stringify(answersOf({ node, loosely }, reading)),
);

function keyOf({ node, loosely }: Question, reading: Reading): unknown {
  if (node.stage !== BY_TABLE) return reading.valueOf(node);
  return loosely ? reading.ofTable(node, 'some answers', SOME!) : reading.ofTable(node, 'answers', ALL!);
}

interface Branch<Made> {
  question?: Question;
  readonly next: Map<unknown, Branch<Made>>;
  made?: Made;
  /** The way that the last cell went, as the next most often does. */
  key?: unknown;
  taken?: Branch<Made>;
}

const fork = <Made>(): Branch<Made> => ({
  question: undefined,
  next: new Map(),
  made: undefined,
  key: undefined,
  taken: undefined,
});

/** The same answers lead to the same next question, so the shapes form a tree. */
export class Shapes<Made> {
  private readonly root: Branch<Made> = fork();

  /** `make` is for a new shape, and notes each question that it asks. */
  find(reading: Reading, make: (asked: Question[]) => Made): Made {
    let branch: Branch<Made> | undefined = this.root;
    while (branch?.question) {
      const key = keyOf(branch.question, reading);
      if (branch.taken === undefined || branch.key !== key) {
        branch.key = key;
        branch.taken = branch.next.get(key);
      }
      branch = branch.taken;
    }
    if (branch?.made) return branch.made;

    const asked: Question[] = [];
    const made = make(asked);
    let end = this.root;
    for (const question of asked) {
      end.question ??= question;
      if (end.question.node !== question.node)
        throw new Error('Rules were specialised in two ways on the same answers');
      const key = keyOf(question, reading);
      if (!end.next.has(key)) end.next.set(key, fork());
      end = end.next.get(key)!;
    }
    end.made = made;
    return made;
  }
}
