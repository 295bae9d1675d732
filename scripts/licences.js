import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** The libraries' licences ask that their notices go wherever their code does. */
export function writeLicences(output, out) {
  const folders = new Set(
    output.flatMap(({ moduleIds = [] }) =>
      moduleIds.flatMap((id) => id.match(/^[^?]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0] ?? []),
    ),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const named = (pattern) => readdirSync(folder).find((each) => pattern.test(each));
    // seedrandom gives its notice in its README alone.
    const file = named(/^licen[cs]e/i) ?? named(/^readme/i);
    return `${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`;
  });
  writeFileSync(`${out}/licences.txt`, notices.join('\n\n'));
}
