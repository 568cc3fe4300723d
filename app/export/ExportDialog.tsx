import { useEffect, useState, type ReactNode } from 'react';
import { at } from '../../src/core/api';
import { linkToPresentView } from '../saved/links';
import { messageOf } from '../session/errors';
import { useNotes, useQuery, useSession } from '../session/hooks';
import { Button } from '../ui/Button';
import { CodeBlock } from '../ui/CodeBlock';
import { Dialog } from '../ui/Dialog';
import { Checkbox, Choice } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { Prose } from '../ui/Prose';
import { download } from './download';
import { EXPORT_FORMATS, type ExportFile, type ExportFormat, type Offer } from './formats';
import './export.css';

interface Progress {
  state: 'idle' | 'busy' | 'failed';
  text: string;
}

const IDLE: Progress = { state: 'idle', text: '' };

const COLOURS = [
  { label: 'Light', value: false },
  { label: 'Dark', value: true },
];

export function ExportDialog({ onClose }: { onClose(): void }): ReactNode {
  const session = useSession();
  const notebook = useNotes((state) => state.notebook);
  const contents = useQuery('exportContents', notebook);
  const [isDark, setIsDark] = useState(false);
  const [format, setFormat] = useState(at(EXPORT_FORMATS, 0));
  const [dropValues, setDropValues] = useState(false);
  const [progress, setProgress] = useState(IDLE);

  async function save({ make, ending }: ExportFile): Promise<void> {
    if (progress.state === 'busy') return;
    setProgress({ state: 'busy', text: 'Making the file…' });
    try {
      setProgress({
        state: 'idle',
        text: `Saved as ${await download(session, await make(session, { dropValues, isDark }), ending)}`,
      });
    } catch (error) {
      setProgress({ state: 'failed', text: `Nothing was saved. ${messageOf(error)}` });
    }
  }

  function choose(chosen: ExportFormat): void {
    setFormat(chosen);
    if (progress.state !== 'busy') setProgress(IDLE);
  }

  const actions = (
    <>
      <output className={progress.state === 'failed' ? 'export-progress danger' : 'export-progress'}>
        <Prose text={progress.text} />
      </output>
      <Button onClick={onClose}>Done</Button>
      {format.files.map((file) => (
        <Button key={file.ending} variant="primary" icon="download" onClick={() => void save(file)}>
          {file.label}
        </Button>
      ))}
    </>
  );
  return (
    <Dialog title="Export" wide onClose={onClose} actions={actions}>
      <div className="export">
        <div className="export-formats stack" role="radiogroup" aria-label="What to export">
          {EXPORT_FORMATS.map((each) => (
            <label key={each.name} className="outlined">
              <input type="radio" name="export-format" checked={each === format} onChange={() => choose(each)} />
              <strong>{each.name}</strong>
              <span className="muted">{each.purpose}</span>
            </label>
          ))}
        </div>
        <div className="stack export-contents">
          {contents && <Contents format={format} offer={{ ...contents, notes: notebook.notes.length, dropValues }} />}
          {format.option === 'colours' && (
            <Choice label="Colours" options={COLOURS} value={isDark} onChange={setIsDark} />
          )}
          {format.option === 'values' && (
            <Checkbox className="outlined" checked={dropValues} onChange={setDropValues}>
              <strong>Drop all values</strong>
              <span className="muted">
                Keeps the structure, and so every answer. No values, HCL or error messages are left.
              </span>
            </Checkbox>
          )}
          {format.files.length === 0 && <Link />}
        </div>
      </div>
    </Dialog>
  );
}

function Contents({ format, offer }: { format: ExportFormat; offer: Offer }): ReactNode {
  const phrases = format.holds(offer).filter((phrase) => phrase !== false);
  return (
    <section className="stack" aria-label="What it will hold">
      <h3 className="eyebrow">What it will hold</h3>
      <ul>
        {phrases.map((phrase) => (
          <li key={phrase}>{phrase}</li>
        ))}
      </ul>
      {format.option === 'values' && (
        <p className="export-promise well">
          <Icon name="lock" />{' '}
          <span>
            {offer.secrecy}
            {!offer.dropValues && ' A secret that nothing marks as sensitive cannot be recognised, and stays.'}
          </span>
        </p>
      )}
    </section>
  );
}

function Link(): ReactNode {
  const session = useSession();
  const [link, setLink] = useState<string>();
  useEffect(() => void linkToPresentView(session).then(setLink), [session]);
  return link && <CodeBlock code={link} label="the link" />;
}
