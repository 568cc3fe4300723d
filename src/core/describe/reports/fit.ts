/** Cuts a Markdown report to a size. */
import { at } from '../../base/collections';
import { someOf } from '../wording';
import { escapeMarkdown } from './escape';

export interface Block {
  title: string;
  entries: number;
  /** It keeps this many entries until every other block is down to its own least. */
  least: number;
  /** With its first entries only. */
  write(count: number): string;
}

const ROOM_FOR_NOTICE = 700;

/** The most entries, from `least` up, with which it is no longer than `room`. */
function mostThatFit(block: Block, least: number, most: number, room: number): number {
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (block.write(middle).length <= room) least = middle;
    else most = middle - 1;
  }
  return least;
}

/** `blocks` are in order of importance. What is cut is named at the end. */
export function fit(opening: string[], blocks: Block[], longest: number): string {
  const shown = blocks.map((block) => ({ block, count: block.entries, text: block.write(block.entries) }));
  const texts = (): string[] => [...opening, ...shown.map(({ text }) => text).filter(Boolean)];
  const size = (): number => texts().reduce((sum, { length }) => sum + length + 2, 0);
  if (size() <= longest) return texts().join('\n\n');

  for (const isLastResort of [false, true]) {
    for (let place = shown.length - 1; place >= 0 && size() > longest - ROOM_FOR_NOTICE; place--) {
      const one = at(shown, place);
      const room = longest - ROOM_FOR_NOTICE - size() + one.text.length;
      const least = isLastResort ? 0 : Math.min(one.block.least, one.count);
      one.count = one.block.least === 0 ? 0 : mostThatFit(one.block, least, one.count, room);
      one.text = one.count > 0 ? one.block.write(one.count) : '';
    }
  }
  const cut = shown.flatMap(({ block, count }) =>
    count < block.entries ? `“${block.title.replace(/[,:].*/s, '').slice(0, 60)}”` : [],
  );
  const notice = `_To fit a comment, this leaves out some or all of ${escapeMarkdown(someOf(cut))}. \`--full\` prints all._`;
  return [...texts(), notice].join('\n\n');
}
