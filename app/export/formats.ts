import { plural, withDataElement } from '../../src/core/api';
import type { Session } from '../session/session';
import { pngFrom } from './download';
import { graphSvg, timelineSvg } from './figures';
import type { ExportContents } from './queries';
import { exportTemplate } from './template';

export interface Offer extends ExportContents {
  notes: number;
  dropValues: boolean;
}

interface ExportOptions {
  dropValues: boolean;
  isDark: boolean;
}

export interface ExportFile {
  /** Follows the investigation's name: `.html`, `-graph.svg`. */
  ending: string;
  label: string;
  make(session: Session, options: ExportOptions): Promise<Blob>;
}

export interface ExportFormat {
  name: string;
  purpose: string;
  /** What the reader may choose. */
  option: 'values' | 'colours' | null;
  /** What will be in it, in phrases. A phrase that does not apply is false. */
  holds(offer: Offer): (string | false)[];
  /** None for the link, which is copied. */
  files: ExportFile[];
}

function notesPhrase({ notes }: Offer): string {
  return notes > 0 ? `Your title, summary and ${plural(notes, 'note')}` : 'Your title and summary';
}

function errorsPhrase({ errors, dropValues }: Offer): string | false {
  return errors > 0 && !dropValues && `${plural(errors, 'error message')} from the logs`;
}

function pictureFiles(subject: string, draw: (session: Session, isDark: boolean) => Promise<string>): ExportFile[] {
  const svg: ExportFile['make'] = async (session, { isDark }) =>
    new Blob([await draw(session, isDark)], { type: 'image/svg+xml' });
  return [
    { ending: `-${subject}.svg`, label: 'Save SVG', make: svg },
    {
      ending: `-${subject}.png`,
      label: 'Save PNG',
      make: async (session, options) => pngFrom(await svg(session, options)),
    },
  ];
}

export const EXPORT_FORMATS: ExportFormat[] = [
  {
    name: 'Interactive page',
    purpose: 'One HTML file that opens offline. Drop it on Planwalk to edit it.',
    option: 'values',
    holds: (offer) => [
      `The addresses of ${plural(offer.resources, 'resource')}, with their actions, dependencies and argument names`,
      offer.hasValues && !offer.dropValues && 'Their values before and after',
      offer.hasSources && !offer.dropValues && 'The HCL of each resource, comments included',
      errorsPhrase(offer),
      'The names of the files that you gave, and the times in any logs',
      `${notesPhrase(offer)}, your answers and experiments, and this view`,
    ],
    files: [
      {
        ending: '.html',
        label: 'Save HTML',
        async make(session, { dropValues }) {
          const work = session.slides.workToExport();
          const [template, data] = await Promise.all([
            exportTemplate(),
            session.query('exportedData', { work, dropValues }),
          ]);
          return new Blob([withDataElement(template, data)], { type: 'text/html' });
        },
      },
    ],
  },
  {
    name: 'Postmortem draft',
    purpose: 'Markdown: summary, impact, timeline, cause, recovery and action items.',
    option: 'values',
    holds: (offer) => [
      'The addresses of the resources that change, and when each step ran',
      offer.hasValues && !offer.dropValues && 'The few names that findings quote',
      errorsPhrase(offer),
      'The names of the files that you gave',
      notesPhrase(offer),
    ],
    files: [
      {
        ending: '-postmortem.md',
        label: 'Save Markdown',
        async make(session, { dropValues }) {
          const draft = await session.query('postmortemDraft', { notebook: session.notes.state.notebook, dropValues });
          return new Blob([draft], { type: 'text/markdown' });
        },
      },
    ],
  },
  {
    name: 'Graph picture',
    purpose: 'The graphs at the playhead, for a slide.',
    option: 'colours',
    holds: () => [
      'The addresses of the resources that are drawn, and the arguments that link them',
      'The plan’s file name and the headline',
      'No values or notes',
    ],
    files: pictureFiles('graph', graphSvg),
  },
  {
    name: 'Timeline picture',
    purpose: 'Every step, for a slide.',
    option: 'colours',
    holds: () => [
      'The addresses of the resources that change, and when each step runs',
      'The plan’s file name and the headline',
      'No values or notes',
    ],
    files: pictureFiles('timeline', timelineSvg),
  },
  {
    name: 'Link to this view',
    purpose: 'For someone who has the same plan, or your export of it.',
    option: null,
    holds: () => [
      'The selection, filters, playhead, answers and experiments, as numbers and hashes',
      'No addresses, values or notes',
    ],
    files: [],
  },
];
