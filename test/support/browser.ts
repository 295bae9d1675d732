import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const found = (given, names) =>
  [given ?? []]
    .flat()
    .concat(
      (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))),
    )
    .find((path) => existsSync(path));

export const BROWSER = found(process.env.PSIDUEL_BROWSER, ['chromium', 'chromium-browser', 'google-chrome']);
export const FIREFOX = found(process.env.PSIDUEL_FIREFOX, ['firefox-esr', 'firefox']);

export async function launch(kind = 'Chromium') {
  const { chromium, firefox } = await import('playwright-core');
  // Playwright is held at 1.64, since later ones ask Firefox ESR for commands that it lacks.
  if (kind === 'Firefox') return firefox.launch({ channel: 'moz-firefox', executablePath: FIREFOX });
  const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map(
    (what) => `--disable-${what}`,
  );
  return chromium.launch({ executablePath: BROWSER, args: [...quiet, '--no-first-run'] });
}

/** Vitest's global set-up, so that a missing browser is said once and plainly. */
export function setup() {
  const missing = [
    !BROWSER && 'Install Chromium, or set PSIDUEL_BROWSER to its path.',
    !FIREFOX && 'Install Firefox, or set PSIDUEL_FIREFOX to its path.',
  ].filter(Boolean);
  if (missing.length === 0) return;
  if (process.env.CI) throw new Error(`The browser tests are required in CI. ${missing.join(' ')}`);
  return () => console.warn(`SKIPPED: the tests of a browser that was not found. ${missing.join(' ')}`);
}
