// HTML and the SVG in it: elements, attributes and their values.
import { data, rule, within } from './support.js';

const { html, svg } = data;

export const markup = rule((check, context) => {
  function checkTag(tag, { loc, attributes }) {
    const element = within(html.elements, tag) ?? within(svg.elements, tag);
    check(loc, `<${tag}>`, element);
    for (const { key, value, loc } of attributes) {
      const name = key.value.toLowerCase();
      const attribute = within(element, name) ?? within(html.global_attributes, name);
      check(loc, `the attribute ${name}`, attribute);
      for (const word of value?.value.split(/\s+/) ?? [])
        check(loc, `${name}="${word}"`, within(attribute, word) ?? within(element, `${name}_${word}`));
      if (name === 'style' || name.startsWith('on')) refuseInline(loc);
    }
  }
  const refuseInline = (loc) =>
    context.report({ loc, message: 'Put scripts and styles in files of their own, where they are checked.' });

  return {
    Tag: (node) => checkTag(node.name.toLowerCase(), node),
    ScriptTag(node) {
      checkTag('script', node);
      if (node.value?.value.trim()) refuseInline(node.loc);
    },
    StyleTag: ({ loc }) => refuseInline(loc),
  };
});
