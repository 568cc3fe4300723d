import { describe, expect, it } from 'vitest';
import { escapeMarkdown, escapeTerminal, markdownBlock, markdownCode } from './escape';
import { LONGEST_MARKDOWN, renderMarkdown } from './markdown';
import { renderText } from './text';

const HOSTILE = '</summary><img src=x> [a](https://b.c) @team \x1b[2J\n# *x*';
const outline = (text, sections = 1, items = 1) => ({
  heading: text,
  lead: { text, tags: [text] },
  sections: Array.from({ length: sections }, (_, index) => ({
    title: text,
    secondary: index % 2 === 1,
    items: Array(items).fill({ title: text, text, details: [text] }),
  })),
});

describe('escaping', () => {
  it('spells out what would steer a terminal', () => {
    expect(escapeTerminal('é\x1b[0m\r\x9b\u202e')).toBe('é\\u001b[0m\\u000d\\u009b\\u202e');
  });

  it.each([
    ['aws_vpc.main', 'aws_vpc.main'],
    ['a["_b_"] | <i> `c` &amp;', 'a\\["\\_b\\_"\\] \\| \\<i\\> \\`c\\` \\&amp;'],
    ['- a\n# b', '\\- a \\# b'],
    ['1. @me #12 http://x', '1\\. @<!-- -->me \\#<!-- -->12 http:<!-- -->//x'],
  ])('keeps %j text in Markdown', (text, expected) => {
    expect(escapeMarkdown(text)).toBe(expected);
  });

  it('fences code with more backticks than it holds', () => {
    expect(markdownCode('a`b|c', true)).toBe('`` a`b\\|c ``');
    expect(markdownBlock('```\nx', 'hcl')).toBe('````hcl\n```\nx\n````');
  });
});

describe('reports', () => {
  it('let no control character reach the terminal', () => {
    expect(renderText(outline(HOSTILE)).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it('let no markup reach Markdown', () => {
    const markdown = renderMarkdown(outline(HOSTILE, 2));
    expect(markdown).not.toMatch(/(?<!\\)(?:<img|\[a\])|@team|https:\/\//);
    expect(markdown.match(/(?<!\\)<\/summary>/g)).toHaveLength(1);
  });

  it('keep commands as code', () => {
    expect(renderMarkdown(outline('Run `tofu show > x`.'))).toContain('Run `tofu show > x`.');
  });

  it('fit a pull request comment', () => {
    const markdown = renderMarkdown(outline('long '.repeat(1000), 10, 10));
    expect(markdown.length).toBeLessThanOrEqual(LONGEST_MARKDOWN);
    expect(markdown).toMatch(/… and \d+ more/);
  });
});
