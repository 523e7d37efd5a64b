// The pinned TypeScript as a server, since starting it costs far more than a small job does.
// It prints its port, answers one JSON request on each connection, and ends with its standard input.
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');
const ts = require('typescript');
const { TraceMap, originalPositionFor } = require('@jridgewell/trace-mapping');

const server = net.createServer({ allowHalfOpen: true }, socket => {
  let text = '';
  socket.setEncoding('utf8').on('data', data => (text += data));
  socket.on('end', () => {
    const { job, ...request } = JSON.parse(text);
    try {
      socket.end(JSON.stringify({ tsc, transpile, judge }[job](request)));
    } catch (error) {
      socket.end(JSON.stringify([error.stack]));
    }
  });
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
process.stdin.resume().on('end', () => process.exit());

/** Does what "tsc --project CONFIG --listFiles" does, and returns its exit code and what it prints. */
function tsc({ dir, args }) {
  const config = ts.getParsedCommandLineOfConfigFile(ts.parseCommandLine(args).options.project, {}, ts.sys);
  const program = programOf(config.fileNames, config.options);
  const diagnostics = [...config.errors, ...program.getOptionsDiagnostics(), ...program.getSyntacticDiagnostics(), ...program.emit().diagnostics];
  const printed = ts.formatDiagnostics(diagnostics, { getCurrentDirectory: () => dir, getCanonicalFileName: name => name, getNewLine: () => '\n' });
  return [diagnostics.length > 0 ? '1' : '0', printed + program.getSourceFiles().map(file => `${file.fileName}\n`).join('')];
}

/** Writes the JavaScript of a project beside its sources. */
function transpile({ dir, entries }) {
  const config = path.join(dir, 'tsconfig.json');
  const own = fs.existsSync(config) ? optionsIn(config) : { target: ts.ScriptTarget.ES2022 };
  const jsx = own.jsxFactory ? ts.JsxEmit.React : ts.JsxEmit.ReactJSX;
  const outDir = path.join(dir, 'tsc');
  const options = {
    ...{ jsx, ...own },
    ...{ module: ts.ModuleKind.NodeNext, moduleResolution: ts.ModuleResolutionKind.NodeNext, rewriteRelativeImportExtensions: true },
    ...{ allowJs: true, noCheck: true, lib: ['lib.es2022.d.ts'], types: [], rootDir: dir, outDir },
  };
  const write = (file, text) => fs.writeFileSync(path.join(dir, path.relative(outDir, file)), text);
  return programOf(entries, options).emit(undefined, write).diagnostics.map(describe);
}

const optionsIn = config => ts.getParsedCommandLineOfConfigFile(config, {}, ts.sys).options;

const pinned = fs.realpathSync(process.env.NODE_PATH).replaceAll('\\', '/');
const parsed = new Map();

/** Makes a program, in which the files of an overlay stand in for those beside them. */
function programOf(roots, options, overlay = new Map()) {
  const host = ts.createCompilerHost(options, true);
  const { getSourceFile, fileExists, readFile } = host;
  const isHidden = file => !overlay.has(file) && overlay.has(declarationOf(file));
  host.fileExists = file => overlay.has(file) || (!isHidden(file) && fileExists(file));
  host.readFile = file => overlay.get(file) ?? readFile(file);
  host.getSourceFile = (file, ...rest) => {
    if (file.startsWith(pinned) && !parsed.has(file)) parsed.set(file, getSourceFile(file, ...rest));
    return parsed.get(file) ?? getSourceFile(file, ...rest);
  };
  return ts.createProgram(roots, options, host);
}

const declarationOf = file => file.replaceAll('\\', '/').replace(/(?:\.d)?\.([cm]?)[jt]sx?$/, '.d.$1ts');

function describe({ file, start, messageText }) {
  const place = file ? `${file.fileName}:${file.getLineAndCharacterOfPosition(start).line + 1}: ` : '';
  return place + ts.flattenDiagnosticMessageText(messageText, '\n');
}

/** Returns the faults of bundled declarations; testdata/types/README.md gives the rules. */
function judge({ project, entries, home, bundles, consumers, isNative }) {
  const settings = { strict: true, target: 'es2022', module: 'nodenext', lib: ['es2022'], types: [], declaration: true, emitDeclarationOnly: true };
  const options = ts.convertCompilerOptionsFromJson(settings, home, path.join(home, 'tsconfig.json')).options;
  const faults = consumers.flatMap(consumer => consume(consumer, options, project));
  const bundled = programOf(bundles, options);
  if (consumers.length === 0) faults.push(...check(bundled));
  faults.push(...bundled.getSourceFiles().flatMap(file => checkMap(file, home, project)));
  if (!isNative) return faults;

  const config = ts.getParsedCommandLineOfConfigFile(path.join(project, 'tsconfig.json'), {}, ts.sys);
  const emitting = {
    ...config.options,
    ...{ declaration: true, emitDeclarationOnly: true, noCheck: true, noEmit: false, noEmitOnError: false, composite: false, incremental: false },
    ...{ isolatedDeclarations: false, declarationDir: undefined, outDir: undefined, declarationMap: false, removeComments: false },
  };
  const overlay = new Map();
  faults.push(...programOf([...config.fileNames, ...entries], emitting).emit(undefined, (file, text) => overlay.set(file, text)).diagnostics.map(describe));
  const roots = [...entries.map(declarationOf), ...config.fileNames.filter(file => file.endsWith('.d.ts'))];
  const unbundled = programOf(roots, emitting, overlay);
  for (const [i, entry] of entries.entries()) {
    const want = surfaceOf(unbundled, declarationOf(entry), config.options.isolatedDeclarations);
    const got = surfaceOf(config.options.strict ? bundled : programOf(bundles, { ...options, strict: false }), bundles[i], config.options.isolatedDeclarations);
    faults.push(...want.filter(fact => !got.includes(fact)).map(fact => `${path.basename(entry)} lacks: ${fact}`));
    faults.push(...got.filter(fact => !want.includes(fact) && !fact.includes('/**')).map(fact => `${path.basename(entry)} adds: ${fact}`));
  }
  return faults;
}

function check(program) {
  const files = program.getSourceFiles().filter(file => !file.fileName.startsWith(pinned));
  return [...program.getOptionsDiagnostics(), ...files.flatMap(file => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])].map(describe);
}

function consume(consumer, options, project) {
  const program = programOf([consumer], options);
  const leaks = program.getSourceFiles().filter(file => path.normalize(file.fileName).startsWith(project + path.sep));
  const emitted = program.emit(program.getSourceFile(consumer), () => {});
  return [...check(program), ...emitted.diagnostics.map(describe), ...leaks.map(file => `the output needs ${file.fileName}`)];
}

/** Requires a top-level name that is in its source to map to itself there. */
function checkMap(file, home, project) {
  const mapFile = `${file.fileName}.map`;
  if (!path.normalize(mapFile).startsWith(home)) return [];
  if (!fs.existsSync(mapFile)) return ts.isExternalModule(file) ? [`${file.fileName} has no map`] : [];
  const map = new TraceMap(fs.readFileSync(mapFile, 'utf8'));
  const declared = file.statements.flatMap(statement => statement.declarationList?.declarations ?? statement);
  return declared.filter(node => node.name && ts.isIdentifier(node.name)).flatMap(({ name }) => {
    const { line, character } = file.getLineAndCharacterOfPosition(name.getStart());
    const origin = originalPositionFor(map, { line: line + 1, column: character });
    if (!/\.[cm]?tsx?$/.test(origin.source) || (ts.isModuleDeclaration(name.parent) && name.parent.body.statements?.some(ts.isExportDeclaration))) return [];
    const dir = path.join(project, path.relative(path.join(home, 'node_modules/lib'), path.dirname(file.fileName)));
    const source = fs.readFileSync(path.join(dir, origin.source), 'utf8').replace(/^\uFEFF/, '');
    const word = name.text.replace(/(\$\d+)+$/, '');
    const isThere = source.split('\n')[origin.line - 1].startsWith(word, origin.column);
    return isThere || !source.includes(` ${word} `) ? [] : [`${name.text} maps to ${origin.source}:${origin.line}:${origin.column}`];
  });
}

/** Lists facts about a module's exports: their meanings, their doc comments and, if asked, their types. */
function surfaceOf(program, file, withTypes) {
  const checker = program.getTypeChecker();
  const { Alias, Class, Enum, Interface, Module, Namespace, Optional, Type, Value } = ts.SymbolFlags;
  const facts = [];
  const format = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.InTypeAlias;
  const tidy = text => text.replace(/\$\d+|_(?=default)/g, '').replaceAll("'", '"');
  const print = type => tidy(checker.typeToString(type, undefined, format));

  function members(name, type) {
    for (const member of checker.getPropertiesOfType(type).filter(({ name: key }) => key !== 'prototype')) {
      const modifiers = member.declarations?.map(node => ts.getCombinedModifierFlags(node) & ~ts.ModifierFlags.Ambient & ~ts.ModifierFlags.Export);
      const written = member.declarations?.find(ts.isSetAccessor)?.parameters[0];
      const types = [checker.getTypeOfSymbol(member), ...(written ? [checker.getTypeAtLocation(written)] : [])].map(print);
      facts.push(`${name}.${member.name.replace(/^__[@#]\d*|@\d+$/g, '')}${member.flags & Optional ? '?' : ''}: ${types} [${modifiers}]`);
    }
    for (const signature of type.getConstructSignatures()) facts.push(`${name}: new ${tidy(checker.signatureToString(signature, undefined, format))}`);
    for (const { keyType, type: value } of checker.getIndexInfosOfType(type)) facts.push(`${name}[${print(keyType)}]: ${print(value)}`);
  }

  function visit(module, prefix, depth) {
    for (const symbol of checker.getExportsOfModule(module)) {
      const chain = [symbol];
      while (chain.at(-1).flags & Alias) chain.push(checker.getAliasedSymbol(chain.at(-1)));
      const flags = chain.reduce((all, link) => all | link.flags, 0);
      const name = prefix + symbol.name;
      // TypeScript takes a namespace for a value if it lists an import, even that of a type.
      const isValue = checker.getPropertyOfType(checker.getTypeOfSymbol(module), symbol.name) !== undefined && flags & Value & ~Module;
      facts.push(`${name}: ${[isValue && 'value', flags & Type && 'type', flags & Namespace && 'namespace'].filter(Boolean)}`);
      const target = chain.at(-1);
      for (const comment of (target.declarations ?? []).flatMap(ts.getJSDocCommentsAndTags)) {
        facts.push(`${name}: /** ${comment.getText().replace(/[\s*/]+/g, ' ')}`);
      }
      const namespace = chain.find(link => link.flags & Module);
      if (namespace && depth < 3) visit(namespace, `${name}.`, depth + 1);
      if (!withTypes) continue;
      if (target.flags & Value & ~(Module | Class | Enum)) facts.push(`${name}: ${print(checker.getTypeOfSymbol(target))}`);
      if (target.flags & ts.SymbolFlags.TypeAlias) facts.push(`${name} = ${print(checker.getDeclaredTypeOfSymbol(target))}`);
      if (target.flags & Class) members(name, checker.getTypeOfSymbol(target));
      if (target.flags & (Class | Interface)) members(`${name}#`, checker.getDeclaredTypeOfSymbol(target));
      for (const member of target.declarations.flatMap(node => (ts.isEnumDeclaration(node) ? node.members : []))) {
        facts.push(`${name}.${member.name.text} = ${checker.getConstantValue(member)}`);
      }
    }
  }

  const module = checker.getSymbolAtLocation(program.getSourceFile(file));
  if (module) visit(checker.resolveExternalModuleSymbol(module), '', 0);
  return facts;
}
