import type { Point, Size } from '../geometry';
import { baselineOf, HALO_WIDTH, type Ink, type Painter } from './painter';
import type { Theme } from './theme';

export interface SvgPainter extends Painter {
  /** Paints with the origin moved. */
  at(origin: Point, paint: () => void): void;
  document(size: Size, title: string): string;
}

type Attributes = Record<string, string | number | undefined>;

/** Control characters and lone surrogates are not XML, even when escaped. */
function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function open(name: string, attributes: Attributes): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : [` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : escapeXml(value)}"`],
  );
  return `<${name}${written.join('')}`;
}

function inked({ fill = 'none', stroke, width, dash, opacity }: Ink): Attributes {
  return { fill, stroke, 'stroke-width': width, 'stroke-dasharray': dash?.join(' ') || undefined, opacity };
}

export function svgPainter(theme: Theme): SvgPainter {
  const parts: string[] = [];
  return {
    theme,
    box({ x, y, width, height }, radius, ink) {
      parts.push(`${open('rect', { x, y, width, height, rx: radius, ...inked(ink) })}/>`);
    },
    path(data, ink, origin) {
      parts.push(
        `${open('path', { d: data, transform: origin && `translate(${origin.x} ${origin.y})`, ...inked(ink) })}/>`,
      );
    },
    text(text, { x, y }, { size, colour, weight, align, halo }) {
      const place = { x, y: baselineOf(y, size), 'font-size': size, 'font-weight': weight, 'text-anchor': align };
      const outline = halo ? { stroke: halo, 'stroke-width': HALO_WIDTH, 'paint-order': 'stroke' } : {};
      parts.push(`${open('text', { ...place, fill: colour, ...outline })}>${escapeXml(text)}</text>`);
    },
    at({ x, y }, paint) {
      parts.push(`<g transform="translate(${x} ${y})">`);
      paint();
      parts.push('</g>');
    },
    document({ width, height }, title) {
      const [across, down] = [Math.ceil(width), Math.ceil(height)];
      const frame = {
        xmlns: 'http://www.w3.org/2000/svg',
        width: across,
        height: down,
        viewBox: `0 0 ${across} ${down}`,
      };
      return [
        `${open('svg', { ...frame, role: 'img', 'font-family': theme.font, 'stroke-linejoin': 'round' })}>`,
        `<title>${escapeXml(title)}</title>`,
        `${open('rect', { width: across, height: down, fill: theme.canvas })}/>`,
        ...parts,
        '</svg>\n',
      ].join('\n');
    },
  };
}
