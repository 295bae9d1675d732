// The cells of a sweep have most of their parts in common. Each such part is made once, and kept once.

/** Enough for all that comes round again in most sweeps, and little beside a studio's session. */
const MOST_KEPT = 2000;

/** What has been made lately, by its key. */
export class Memo<Key, Value> {
  private readonly known = new Map<Key, Value>();

  constructor(private readonly most = MOST_KEPT) {}

  get(key: Key): Value | undefined {
    return this.known.get(key);
  }

  set(key: Key, value: Value): Value {
    if (this.known.size === this.most) this.known.clear();
    this.known.set(key, value);
    return value;
  }

  of(key: Key, make: () => Value): Value {
    return this.known.get(key) ?? this.set(key, make());
  }
}

/** `make`, called once for each object for as long as that lives. */
export function onceEach<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const found = known.get(key);
    if (found !== undefined) return found;
    const made = make(key);
    known.set(key, made);
    return made;
  };
}

export function isSameList<Item>(
  left: readonly Item[] | undefined,
  right: readonly Item[] | undefined,
): boolean {
  if (left === right || left === undefined || right === undefined) return left === right;
  for (let at = 0; at < left.length; at++) if (left[at] !== right[at]) return false;
  return left.length === right.length;
}

/** Gives an earlier list in place of one with the same words or numbers. */
export function listSharer<Item extends string | number>(): (list: readonly Item[]) => readonly Item[] {
  const lists = new Memo<string, readonly Item[]>();
  let last: readonly Item[] = [];
  return (list) => {
    if (!isSameList(list, last)) last = lists.of(JSON.stringify(list), () => list);
    return last;
  };
}
