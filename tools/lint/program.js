// TypeScript's view of the browser's code, with the text that ESLint has in place of the file's own.
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const root = fileURLToPath(new URL('../../', import.meta.url));
const { config } = ts.readConfigFile(`${root}tsconfig.json`, ts.sys.readFile);
// The newest of everything, since a member that has no declaration cannot be recognised.
Object.assign(config.compilerOptions, { lib: ['esnext', 'dom', 'dom.iterable'], types: [] });
const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, root);

let roots = fileNames;
const texts = new Map();
let version = 0;

function textOf(name) {
  if (!texts.has(name)) texts.set(name, { text: ts.sys.readFile(name), version });
  return texts.get(name);
}

const service = ts.createLanguageService({
  ...ts.sys,
  useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
  getCompilationSettings: () => options,
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  getProjectVersion: () => String(version),
  getScriptFileNames: () => roots,
  getScriptVersion: (name) => String(textOf(name).version),
  getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(textOf(name).text ?? ''),
});

export function programWith(name, text) {
  if (!roots.includes(name) || textOf(name).text !== text) texts.set(name, { text, version: ++version });
  roots = fileNames.includes(name) ? fileNames : [name];
  return service.getProgram();
}
