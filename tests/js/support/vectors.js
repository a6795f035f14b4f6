import { readFileSync } from 'node:fs';

/** The cases of one section of the file that the C++ library passes too. */
export function vectors(section) {
  const cases = JSON.parse(readFileSync(new URL(`../../vectors/${section}.json`, import.meta.url), 'utf8'));
  if (!cases?.length) throw new Error(`there are no vectors for ${section}`);
  return cases;
}
