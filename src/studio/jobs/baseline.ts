// What a difference is taken from: the study as it is now, under the book's rules or those that it was opened with.
import { InputError } from '../../experiment/input/problems.js';
import { chainOf, inheritedAt } from '../model/scope.js';
import type { Edit, Study } from '../model/study.js';
import {
  caseName,
  inside,
  listIn,
  namedFiles,
  partsOf,
  topOf,
  valueIn,
  withEdits,
  withFiles,
} from '../model/study.js';
import { differingPaths, read, written } from '../model/values.js';

export interface Baseline {
  readonly study: Study;
  /** What had to be assumed. */
  readonly notes: readonly string[];
}

export function underTheBook(study: Study): Baseline {
  const edits = partsOf(study).flatMap((part): Edit[] => {
    const [ruleset, axis] = [inside(part, 'ruleset'), inside(part, 'vary', 'rules')];
    const typed = valueIn(study, ruleset);
    // Match-ups are paired by their axes, so a varied house rule keeps its name and loses its content.
    const files = [valueIn(study, inside(part, 'vary', 'ruleset'))].flat().flatMap((each): Edit[] => {
      const { id, files } = chainOf(study, each);
      return files.map((file) => [
        { file, path: [] },
        JSON.stringify({ extends: id, name: `without ${file}` }),
      ]);
    });
    const houseRules = listIn(study, axis).map((rule, index): Edit => {
      const name = read(rule, ['name']);
      if (name === undefined && differingPaths(rule, {}).length > 0)
        throw new InputError('Each house rule that is varied needs a name.');
      return [inside(axis, String(index)), name === undefined ? {} : { name }];
    });
    return [
      [inside(part, 'rules'), undefined],
      [ruleset, chainOf(study, typed).id ?? typed],
      ...files,
      ...houseRules,
    ];
  });
  return { study: withEdits(study, edits), notes: [] };
}

/**
 * The position among `before` of the case that one of `now` was: that of its name, or else the most like it.
 * It is −1 for one that is most like an empty case. Cases come and go, so their order says nothing.
 */
function formerCase(
  own: unknown,
  now: readonly unknown[],
  before: readonly unknown[],
): { at: number; isSure: boolean } {
  const nameOf = (each: unknown): unknown => read(each, ['name']);
  const hasNameOf = (left: unknown, right: unknown): boolean =>
    nameOf(left) !== undefined && nameOf(left) === nameOf(right);
  const named = before.findIndex((each) => hasNameOf(each, own));
  if (named >= 0) return { at: named, isSure: true };
  const distanceOf = (left: unknown, right: unknown): number =>
    differingPaths(written(left, ['name'], undefined), written(right, ['name'], undefined)).length;
  const isTaken = (at: number): boolean =>
    now.some((each) => each !== own && (hasNameOf(each, before[at]) || distanceOf(each, before[at]) === 0));
  const positions = [...before.keys()];
  const [at = -1] = [...positions.filter((each) => !isTaken(each)), -1, ...positions.filter(isTaken)].sort(
    (left, right) => distanceOf(own, before[left]) - distanceOf(own, before[right]),
  );
  return { at, isSure: distanceOf(own, before[at]) === 0 };
}

export function asOpened(study: Study, opened: Study): Baseline {
  if (valueIn(opened, topOf(opened)) === undefined)
    throw new InputError('The file could not be read when it was opened.');
  const casesOf = (each: Study): readonly unknown[] => listIn(each, inside(topOf(each), 'cases'));
  const [now, before] = [casesOf(study), casesOf(opened)];
  const formers = now.map((each) => formerCase(each, now, before));
  const restored = withFiles(
    { main: study.main, files: { [study.main]: study.files[study.main] ?? '' } },
    namedFiles(opened),
  );
  const edits = partsOf(restored).flatMap((part, position): Edit[] => {
    const was =
      position === 0 ? topOf(opened) : inside(topOf(opened), 'cases', String(formers[position - 1]?.at));
    const former = (...path: string[]): Edit => [
      inside(part, ...path),
      valueIn(opened, inside(was, ...path)),
    ];
    const axes = ['rules', 'rules.procedure'].filter(
      (key) => valueIn(restored, inside(part, 'vary', key)) && valueIn(opened, inside(was, 'vary', key)),
    );
    const hadRuleset = inheritedAt(opened, was, 'ruleset') !== undefined;
    return [
      former('rules'),
      ...(hadRuleset ? [former('ruleset')] : []),
      ...axes.map((key) => former('vary', key)),
    ];
  });
  const notes = formers.flatMap(({ at, isSure }, index) =>
    isSure
      ? []
      : `“${caseName(study, index + 1)}” is compared with ${at < 0 ? 'the rules that all cases shared' : `“${caseName(opened, at + 1)}”, the case that was most like it`}.`,
  );
  return { study: withEdits(restored, edits), notes };
}
