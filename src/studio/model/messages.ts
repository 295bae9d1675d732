// Messages and reports are shared with the command line, whose advice is of no use on a page.

/** From the last stop before a command or a flag. */
const COMMAND = /(?:^|[.;] )(?:(?![.;] ).)*(?:`psiduel | --[a-z]{3}|results\.json).*/gm;

export const forPage = (text: string): string =>
  text
    .replace(COMMAND, (cut) => (cut.startsWith('.') ? '.' : ''))
    .replaceAll('results.csv has', 'the CSV has');
