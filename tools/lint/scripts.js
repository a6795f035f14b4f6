// Built-ins and Web APIs. The types tell whose member a name is: an array's `with` from a class's own.
import ts from 'typescript';

import { programWith } from './program.js';
import { data, lacking, partsOf, rule, within } from './support.js';

const { builtins, classes } = data.javascript;
const owners = { ...data.webassembly.api, ...builtins.Intl, ...builtins, ...data.api };

/** The data's name for a member or an option, as a script spells it. */
const spelled = (key) =>
  key
    .replace(/_static$/, '')
    .replace(/^(.+)_event$/, 'on$1')
    .replace(/^options_(.+)_parameter$/, '$1');

/** For each name, every `{owner, feature}` that has it. The options of a call have no owner. */
const members = new Map();
function index(holder, owner) {
  for (const [key, feature] of partsOf(holder)) {
    members.set(spelled(key), [...(members.get(spelled(key)) ?? []), { owner, feature }]);
    if (owner) index(feature);
  }
}
for (const [owner, holder] of partsOf(owners)) index(holder, owner);

/** The data's name for one of TypeScript's interfaces. */
const ownerNamed = (name) => name.replace(/^Readonly|Constructor$|(?<=^Iterator)Object$/, '');

/** The interface, constructor or namespace that a declaration is in. A global has none. */
const holderOf = ({ parent }) => ts.findAncestor(parent, (node) => node.name)?.name.text;

/** Where the data knows none of the `holders`, as with a mixin, a member is lacking if all of its name are. */
function memberFeature(name, holders) {
  if (holders.includes('CSSStyleDeclaration')) {
    const property = within(data.css.properties, name.replace(/[A-Z]/g, '-$&').toLowerCase());
    if (property) return property;
  }
  const isOption = holders.some((holder) => /(Options|Init|Settings)$/.test(holder));
  const all = (members.get(name) ?? []).filter(({ owner }) => !isOption || !owner);
  for (const holder of holders) {
    const exact = all.find(({ owner }) => owner === ownerNamed(holder));
    if (exact) return exact.feature;
  }
  return all.every(({ feature }) => lacking(feature)) ? all[0]?.feature : undefined;
}

function checkFile(program, file, check) {
  const checker = program.getTypeChecker();
  const standard = (symbol) =>
    symbol?.declarations?.find((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  const globalFeature = (name) => within(owners, name) ?? memberFeature(name, ['Window']);

  function checkMember(node, name, receiver) {
    // A computed name has no text.
    if (name === undefined) return;
    const type = checker.getNonNullableType(receiver);
    if (type.flags & ts.TypeFlags.Any) check(node, name, memberFeature(name, []));
    const features = (type.isUnion() ? type.types : [type]).map((each) => {
      const apparent = checker.getApparentType(each);
      const declaration = standard(apparent.getProperty(name));
      if (!declaration) return undefined;
      const holder = holderOf(declaration);
      return holder ? memberFeature(name, [apparent.symbol?.name ?? holder, holder]) : globalFeature(name);
    });
    check(node, name, features.find((feature) => lacking(feature)));
  }

  const typeOf = (node) => checker.getTypeAtLocation(node);
  function visit(node) {
    const { parent } = node;
    if (ts.isPropertyAccessExpression(node)) {
      checkMember(node.name, node.name.text, typeOf(node.expression));
    } else if (ts.isElementAccessExpression(node) && ts.isStringLiteralLike(node.argumentExpression)) {
      checkMember(node, node.argumentExpression.text, typeOf(node.expression));
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) {
      checkMember(node, (node.propertyName ?? node.name).text, typeOf(parent));
    } else if (node.name && ts.isObjectLiteralExpression(parent)) {
      const wanted = checker.getContextualType(parent);
      if (wanted && !(wanted.flags & ts.TypeFlags.Any)) checkMember(node, node.name.text, wanted);
    } else if (ts.isIdentifier(node) && parent.name !== node && parent.propertyName !== node) {
      if (standard(checker.getSymbolAtLocation(node))) {
        const constructor = ts.isNewExpression(parent) && within(owners, node.text, node.text);
        check(node, node.text, constructor || globalFeature(node.text));
      }
    } else if (ts.isStringLiteralLike(node) && ts.isCallExpression(parent)) {
      if (/\baddEventListener$/.test(parent.expression.getText()))
        check(node, `the event ${node.text}`, memberFeature(`on${node.text}`, []));
    } else if (ts.isParenthesizedExpression(node) && ts.findAncestor(node, ts.isPropertyDeclaration)) {
      // Before version 16 they can hide the variables around the class: WebKit's bug 236843.
      check(node, 'parentheses in class fields', classes.public_class_fields, { inFull: true });
    }
    ts.forEachChild(node, visit);
  }
  ts.forEachChild(file, visit);
}

export const scripts = rule((check, { filename, sourceCode }) => ({
  Program() {
    const program = programWith(filename, sourceCode.text);
    checkFile(program, program.getSourceFile(filename), (node, ...rest) =>
      check(sourceCode.getLocFromIndex(node.getStart()), ...rest),
    );
  },
}));
