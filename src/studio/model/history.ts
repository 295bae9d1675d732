// The browser's present history entry, kept whole through a reload.

const KEY = 'psiduel entry';

/** The address before its last change. */
let former: string | undefined;

/** Gives whether the browser took it. The tab keeps a copy for `recoverEntry`. */
export function writeEntry(how: 'pushState' | 'replaceState', state: unknown, address: string): boolean {
  const before = location.href;
  try {
    history[how](state, '', address);
  } catch {
    return false;
  }
  if (location.href !== before) former = before;
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ former, state, address: location.href }));
  } catch {
    // Storage is full, or switched off.
  }
  return true;
}

/** If the address changes just after a reload has begun, Chromium loads the former one, and drops the entry's state. */
export function recoverEntry(): void {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (arrival?.type !== 'reload' || history.state !== null) return;
  try {
    const copy = JSON.parse(sessionStorage.getItem(KEY) ?? '');
    if (copy.former === location.href) history.replaceState(copy.state, '', copy.address);
  } catch {
    // There is no copy.
  }
}
