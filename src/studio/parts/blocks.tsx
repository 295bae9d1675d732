import type { JSX } from 'preact';
import type { ReportPart, Table } from '../../reports/document.js';
import type { OnCell } from './chart.js';
import { ChartView } from './chart.js';
import { Fold, Said } from './inputs.js';

function TableView({ title, columns, rows, keys, note }: Table): JSX.Element {
  return (
    <>
      <div class="scroll">
        <table class="figures">
          {title && <caption>{title}</caption>}
          <thead>
            <tr>
              {columns.map((column, index) => (
                <th scope="col" key={column} class={index < keys ? '' : 'figure'}>
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.slice(0, keys).join()}>
                {row.map((cell, index) => (
                  <td key={columns[index]} class={index < keys ? '' : 'figure'}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {note && (
        <p class="hint">
          <Said text={note} />
        </p>
      )}
    </>
  );
}

/** A part of a report, as the page shows it. */
function BlockView({ block, onCell }: { readonly block: ReportPart; readonly onCell?: OnCell }): JSX.Element {
  switch (block.kind) {
    case 'text':
    case 'aside':
    case 'warning':
      return (
        <p class={block.kind}>
          {'opening' in block && <strong>{block.opening} </strong>}
          <Said text={block.text} />
        </p>
      );
    case 'subheading':
      return <h3>{block.text}</h3>;
    case 'code':
      return (
        <>
          <h4>{block.title}</h4>
          <pre class="story">{block.lines.join('\n')}</pre>
        </>
      );
    case 'list':
      return (
        <ul>
          {block.items.map((item) => (
            <li key={item}>
              <Said text={item} />
            </li>
          ))}
        </ul>
      );
    case 'findings':
      return (
        <ul class="findings">
          {block.findings.map(({ claim, evidence }) => (
            <li key={claim}>
              <strong>{claim}</strong> <Said text={evidence} />
            </li>
          ))}
        </ul>
      );
    case 'charts':
      return (
        <div class="charts">
          {block.charts.map((chart, index) => (
            <ChartView key={index} chart={chart} onCell={onCell} />
          ))}
        </div>
      );
    case 'table':
      return block.folded ? (
        <Fold title={block.title ?? 'The figures'}>{() => <TableView {...block} title={undefined} />}</Fold>
      ) : (
        <TableView {...block} />
      );
  }
}

export function Blocks({
  blocks,
  onCell,
}: {
  readonly blocks: readonly ReportPart[];
  readonly onCell?: OnCell;
}): JSX.Element {
  return (
    <>
      {blocks.map((block, index) => (
        <BlockView key={`${block.kind} ${index}`} block={block} onCell={onCell} />
      ))}
    </>
  );
}
