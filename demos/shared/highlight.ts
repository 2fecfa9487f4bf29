import Prism from 'prismjs';
import { element } from './dom.ts';

// A shader in a template string is coloured as code. JavaScript's grammar is near enough for all three languages.
const shader = Prism.languages.extend('clike', {
  keyword:
    /@\w+|\b(?:const|discard|else|flat|fn|for|if|in|layout|let|out|return|struct|uniform|var|void|float|u?int|bool|[fiu]32|[iu]?vec[234][fiu]?|mat[234](?:x[234])?f?)\b/,
});
const typescript = Prism.languages.extend('javascript', {
  keyword: [/\b(?:declare|readonly|satisfies|type)\b(?=\s+[\w{[(])/, ...[Prism.languages.javascript.keyword!].flat()],
  'template-string': [
    { pattern: /(\/\* (?:wgsl|glsl) \*\/ )`[^`]*`/, lookbehind: true, greedy: true, alias: 'shader', inside: shader },
    { pattern: /`[^`]*`/, greedy: true, alias: 'string' },
  ],
} as Prism.Grammar);

function toNodes(stream: Prism.TokenStream): (Node | string)[] {
  if (typeof stream === 'string') return [stream];
  if (Array.isArray(stream)) return stream.flatMap(toNodes);
  const className = ['token', stream.type, stream.alias ?? []].flat().join(' ');
  return [element('span', { className }, ...toNodes(stream.content))];
}

/** Coloured code, made of text nodes only. */
export function highlight(code: string, language: 'typescript' | 'shader'): HTMLElement {
  return element('code', {}, ...toNodes(Prism.tokenize(code, { typescript, shader }[language])));
}
