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

const keyOf = (question: Question, reading: Reading): unknown =>
  question.node.stage === BY_TABLE
    ? JSON.stringify(answersOf(question, reading))
    : reading.valueOf(question.node);

interface Branch<Made> {
  question?: Question;
  readonly next: Map<unknown, Branch<Made>>;
  made?: Made;
}

/** The same answers lead to the same next question, so the shapes form a tree. */
export class Shapes<Made> {
  private readonly root: Branch<Made> = { next: new Map() };

  /** `make` is for a new shape, and notes each question that it asks. */
  find(reading: Reading, make: (asked: Question[]) => Made): Made {
    let branch: Branch<Made> | undefined = this.root;
    while (branch?.question) branch = branch.next.get(keyOf(branch.question, reading));
    if (branch?.made) return branch.made;

    const asked: Question[] = [];
    const made = make(asked);
    let end = this.root;
    for (const question of asked) {
      end.question ??= question;
      if (end.question.node !== question.node)
        throw new Error('Rules were specialised in two ways on the same answers');
      const key = keyOf(question, reading);
      if (!end.next.has(key)) end.next.set(key, { next: new Map() });
      end = end.next.get(key)!;
    }
    end.made = made;
    return made;
  }
}
