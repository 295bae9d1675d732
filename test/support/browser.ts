import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export const BROWSER = [process.env.PSIDUEL_BROWSER ?? []]
  .flat()
  .concat(
    (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
  )
  .find((path) => existsSync(path));

export async function launch() {
  const { chromium } = await import('playwright-core');
  const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map(
    (what) => `--disable-${what}`,
  );
  return chromium.launch({ executablePath: BROWSER, args: [...quiet, '--no-first-run'] });
}

/** Vitest's global set-up, so that a missing browser is said once and plainly. */
export function setup() {
  if (BROWSER !== undefined) return;
  const advice = 'Install Chromium, or set PSIDUEL_BROWSER to its path.';
  if (process.env.CI) throw new Error(`The browser tests are required in CI. ${advice}`);
  return () => console.warn(`SKIPPED: the browser tests, since no Chromium was found. ${advice}`);
}
