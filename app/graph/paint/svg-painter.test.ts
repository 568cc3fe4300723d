import { expect, test } from 'vitest';
import { svgPainter } from './svg-painter';

test('text stays text', () => {
  const painter = svgPainter({ font: `"A" <b>`, canvas: '#fff' });
  painter.text('</text><script>&"\u001b[31m\ud800', { x: 0, y: 0 }, { size: 11, colour: '#000' });
  const svg = painter.document({ width: 10, height: 10 }, '</title><x/>');
  expect(svg.match(/<\/?\w+/g)).toEqual(['<svg', '<title', '</title', '<rect', '<text', '</text', '</svg']);
  expect(svg).toContain('&#60;script&#62;&#38;&#34;\uFFFD[31m\uFFFD');
});
