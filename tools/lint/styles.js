// CSS: at-rules, media queries, selectors, properties, and their keywords, functions and units.
import { parse, walk } from '@eslint/css-tree';

import { data, lacking, partsOf, rule, within } from './support.js';

const { properties, selectors, types, 'at-rules': atRules } = data.css;

/** A function or a keyword is a type itself, as `round()` is, or belongs to one, as `oklch()` does. */
const typeNamed = (name) =>
  [types, ...Object.values(types)].map((type) => within(type, name)).find((feature) => feature);

/** A family of units is one feature, whose description lists them. */
const unitNamed = (unit) =>
  partsOf(types.length).find(
    ([name, { __compat }]) => name === unit || __compat.description?.includes(`<code>${unit}</code>`),
  )?.[1];

/** Syntax that a word begins inside a function, by the data's name for it. */
const functionForms = { from: 'relative_syntax', in: 'interpolation_color_space' };

function checkValue(propertyName, value, check) {
  const property = within(properties, propertyName);
  // A property that is lacking has had its say, and its keywords add nothing.
  const keywords = lacking(property, { prefix: '-webkit-' }) ? undefined : property;
  walk(value, function (node) {
    const name = node.name?.toLowerCase();
    if (node.type === 'Dimension') check(`the unit ${node.unit}`, unitNamed(node.unit.toLowerCase()));
    if (node.type === 'Function') check(`${name}()`, within(keywords, name) ?? typeNamed(name));
    if (node.type !== 'Identifier') return;
    const outer = this.function?.name;
    if (outer) check(`${name} in ${outer}()`, within(typeNamed(outer), functionForms[name]));
    else check(`${propertyName}: ${name}`, within(keywords, name) ?? within(types.global_keywords, name));
  });
}

export const styles = rule((check, { sourceCode }) => ({
  Atrule: ({ loc, name }) => check(loc, `@${name}`, within(atRules, name)),
  Feature: ({ loc, name }) => check(loc, `the query ${name}`, within(atRules.media, name)),
  FeatureRange: ({ loc }) => check(loc, 'ranges in queries', atRules.media.range_syntax),
  'Condition > Identifier[name="or"]': ({ loc }) => check(loc, 'or in queries', atRules.media.or_syntax),
  'Rule Rule, Rule Atrule, NestingSelector': ({ loc }) => check(loc, 'nesting', selectors.nesting),
  'PseudoClassSelector, PseudoElementSelector': ({ loc, name }) =>
    check(loc, `the selector ${name}`, within(selectors, name)),

  Declaration(node) {
    const name = node.property.toLowerCase();
    const hasTwin = sourceCode.getParent(node).children?.some((each) => each.property === `-webkit-${name}`);
    check(node.loc, `the property ${name}`, within(properties, name), { prefix: hasTwin && '-webkit-' });
    // ESLint leaves the value of a custom property as text.
    const value = parse(sourceCode.getText(node.value), { context: 'value' });
    checkValue(name, value, (words, feature) => check(node.loc, words, feature));
  },
}));
