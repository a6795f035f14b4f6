// What the oldest supported Safari lacks, by MDN's compatibility data. A feature is a node of that data.
import { createRequire } from 'node:module';

export const data = createRequire(import.meta.url)('@mdn/browser-compat-data');

const oldest = '15.4';
const browsers = ['safari', 'safari_ios'];

/** A version is text such as '16.4' or '≤4'. `false` and 'preview' are no release. */
function isReached(version) {
  return /^≤?\d/.test(version) && version.replace('≤', '').localeCompare(oldest, 'en', { numeric: true }) <= 0;
}

function has(browser, feature, { prefix, inFull }) {
  return [feature.__compat.support[browser] ?? []].flat().some(
    (span) =>
      isReached(span.version_added) &&
      !isReached(span.version_removed) &&
      (!span.prefix || span.prefix === prefix) &&
      !(inFull && span.partial_implementation) &&
      !span.alternative_name &&
      !span.flags,
  );
}

/**
 * The name of a browser that lacks `feature`, if one does. With a `prefix`, that spelling counts too.
 * A feature with a known flaw counts, unless it is wanted `inFull`.
 */
export function lacking(feature, { prefix, inFull } = {}) {
  if (!feature?.__compat) return undefined;
  const browser = browsers.find((each) => !has(each, feature, { prefix, inFull }));
  return browser && `${data.browsers[browser].name} ${oldest}`;
}

/** The feature at the end of a path of names, which may be any text. */
export function within(feature, ...names) {
  return names.reduce((outer, name) => (Object.hasOwn(outer ?? {}, name) ? outer[name] : undefined), feature);
}

/** The `[name, feature]` pairs directly inside `feature`. */
export const partsOf = (feature) => Object.entries(feature).filter(([name]) => name !== '__compat');

/**
 * Makes an ESLint rule from `create(check, context)`, which calls `check(loc, words, feature, options)`.
 * The setting `harmless` lists the `words` that are let through.
 */
export function rule(create) {
  return {
    meta: { type: 'problem', schema: [] },
    create: (context) =>
      create((loc, words, feature, options) => {
        const browser = lacking(feature, options);
        if (browser && !context.settings.harmless.includes(words))
          context.report({ loc, message: `${browser} lacks ${words}.` });
      }, context),
  };
}
