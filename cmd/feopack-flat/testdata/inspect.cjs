// Reads one request a line, and answers each with a list of faults. The parser and the map reader are not the project's.
const { readFileSync } = require('node:fs');
const { createInterface } = require('node:readline');
const { TraceMap, eachMapping, originalPositionFor, sourceContentFor } = require('@jridgewell/trace-mapping');
const { parse } = require('acorn');

function* inspect({ path, target, isModule }) {
  const code = readFileSync(path, 'utf8');
  const edition = /^es(\d+)$/.exec(target)?.[1];
  const tokens = [];
  try {
    parse(code, {
      ecmaVersion: edition ? Number(edition) : 'latest',
      sourceType: isModule ? 'module' : 'script',
      allowHashBang: true,
      allowReturnOutsideFunction: !isModule,
      locations: true,
      onToken: tokens,
    });
  } catch (error) {
    return yield `does not parse as ${target || 'esnext'}: ${error.message}`;
  }

  const map = new TraceMap(readFileSync(`${path}.map`, 'utf8'));
  const sourceAt = (source, line, column) => sourceContentFor(map, source)?.split(/\r\n|[\n\r\u2028\u2029]/)[line - 1]?.slice(column);
  const isWrittenIn = (source, name) => sourceContentFor(map, source).includes(name);
  const mappings = [];
  eachMapping(map, mapping => mappings.push(mapping));
  for (const { source, originalLine, originalColumn, name } of mappings) {
    if (source === null || sourceContentFor(map, source) === null) continue;
    const text = sourceAt(source, originalLine, originalColumn);
    const place = `${source}:${originalLine}:${originalColumn}`;
    if (text === undefined) yield `maps to ${place}, which does not exist`;
    else if (name !== null && isWrittenIn(source, name) && !text.includes(name)) yield `says that ${name} is at ${place}, where there is ${text}`;
  }

  // Nearly every case prints, and the bundler's own code never does. An intro may, and has no source.
  const prints = tokens.filter(token => token.type.label === 'name' && token.value === 'console');
  const origins = prints.map(token => originalPositionFor(map, token.loc.start)).filter(origin => origin.source !== null);
  if (prints.length > 0 && origins.length === 0) yield 'maps no use of console';
  for (const { source, line, column } of origins) {
    if (sourceAt(source, line, column)?.startsWith('console') === false) yield `maps a use of console to ${source}:${line}:${column}`;
  }
}

createInterface(process.stdin).on('line', line => console.log(JSON.stringify([...inspect(JSON.parse(line))])));
