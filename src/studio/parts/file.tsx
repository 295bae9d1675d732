import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { inFile } from '../model/faults.js';
import { textIn } from '../model/study.js';
import { Code } from './code.js';
import type { Desk } from './editor.js';
import { faultAt, flagged } from './editor.js';
import { Tabs } from './inputs.js';

/** The study's own text, for whatever has no form. */
export function Files({ desk }: { readonly desk: Desk }): JSX.Element {
  const { study, faults } = desk;
  const names = Object.keys(study.files).filter((name) => textIn(study, name) !== undefined);
  const isFaulty = (file: string): boolean => faultAt(desk, { file, path: [] }) !== undefined;
  const [picked, setPicked] = useState(names.find(isFaulty) ?? study.main);
  const file = names.includes(picked) ? picked : study.main;
  const marks = faults
    .filter(({ address }) => address?.file === file)
    .map(({ place, message }) => {
      const { line = 1, column = 1 } = place ? inFile(place) : {};
      return { line, column, message };
    });
  return (
    <>
      {names.length > 1 && (
        <Tabs
          label="Which file"
          tabs={names.map((name) => [name, flagged(name, isFaulty(name))])}
          current={file}
          onPick={setPicked}
        />
      )}
      <p class="hint">The forms edit this text, and it is what Save gives you.</p>
      <Code
        key={file}
        desk={desk}
        label={`The text of ${file}`}
        text={textIn(study, file) ?? ''}
        marks={marks}
        editsOf={(text) => [[{ file, path: [] }, text]]}
      />
    </>
  );
}
