import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ReportPart, Section } from '../../reports/document.js';
import { reportOf } from '../../reports/of-results.js';
import type { Results } from '../../sim/results.js';
import { Blocks } from './blocks.js';
import type { OnCell } from './chart.js';
import { Fold } from './inputs.js';

const isChart = ({ kind }: ReportPart): boolean => kind === 'charts';

interface ReportProps {
  readonly results: Results;
  /** The case that is being edited, whose section comes early. */
  readonly edited: unknown;
  readonly onCell?: OnCell;
}

/** The command line's report, with its charts before its words, so that they hold still while those change. */
export function ReportView({ results, edited, onCell }: ReportProps): JSX.Element {
  const sections = useMemo(() => {
    const all = reportOf(results).sections.map(({ heading, blocks }) => ({
      heading,
      blocks:
        blocks.some(({ kind }) => kind === 'subheading') && blocks.filter(isChart).length > 1
          ? blocks
          : [...blocks.filter(isChart), ...blocks.filter((block) => !isChart(block))],
    }));
    const lead = all.find(({ blocks }) => blocks.some(isChart));
    const rank = (section: Section): number => (section === lead ? 0 : section.heading === edited ? 1 : 2);
    return all.toSorted((left, right) => rank(left) - rank(right));
  }, [results, edited]);
  return (
    <>
      {sections.map(({ heading, blocks }, index) =>
        index > 0 && index === sections.length - 1 && !blocks.some(isChart) ? (
          <Fold key={heading} title={heading}>
            {() => <Blocks blocks={blocks} />}
          </Fold>
        ) : (
          <div key={heading}>
            {(index > 0 || results.scenarios.some((each) => each.case === heading)) && <h3>{heading}</h3>}
            <Blocks blocks={blocks} onCell={onCell} />
          </div>
        ),
      )}
    </>
  );
}
