import { doJob } from '../play/jobs.js';
import type { Policy } from '../play/policy.js';
import type { Task } from '../sim/task.js';
import { withPolicies } from '../sim/task.js';
import { enumerateAll, sample } from '../sim/work.js';

const policies = new Map<string, Policy>();

/** The task has only the keys of its policies. Those that are `fresh` come beside it. */
function sampleWith(task: Task, fresh: readonly Policy[], kept: readonly string[]): unknown {
  for (const policy of fresh) policies.set(policy.key, policy);
  for (const key of policies.keys()) if (!kept.includes(key)) policies.delete(key);
  return sample(withPolicies(task, ({ key }) => policies.get(key) as Policy));
}

self.onmessage = ({ data: planner }: MessageEvent<MessagePort>) => {
  planner.onmessage = ({ data: { name, input, fresh, kept } }) => {
    try {
      const value =
        name === 'sample' ? sampleWith(input, fresh, kept) : (name === 'doJob' ? doJob : enumerateAll)(input);
      planner.postMessage({ value });
    } catch (error) {
      planner.postMessage({ error: String(error) });
    }
  };
};
