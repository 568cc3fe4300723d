import type { ReactNode } from 'react';
import { LessonGallery } from '../lessons/LessonGallery';
import { EntryList } from '../saved/EntryList';
import { useSession } from '../session/hooks';
import { FilePickerButtons } from '../shell/FilePicker';
import { Logo } from '../shell/Logo';
import { Boundary } from '../ui/Boundary';
import { CodeBlock } from '../ui/CodeBlock';
import { Icon } from '../ui/Icon';
import { EXAMPLES, fetchExample, isAtHand } from './examples';
import { FurtherFiles } from './FurtherFiles';
import './start.css';

const PLAN_COMMANDS = 'tofu plan -out=tfplan\ntofu show -json tfplan > plan.json';

export function StartPage(): ReactNode {
  return (
    <main className="start">
      <title>Planwalk</title>
      <header>
        <h1>
          <Logo /> Planwalk
        </h1>
        <p className="start-lead">
          An OpenTofu or Terraform plan says what will change. See why, in what order, what is down meanwhile, and what
          Pulumi would do differently with the same configuration.
        </p>
      </header>

      <div className="start-load">
        <section className="drop-zone" aria-label="Open a plan">
          <h2>Drop a plan here</h2>
          <p className="muted">or paste its JSON. Several files and folders work too.</p>
          <FilePickerButtons />
          <p className="start-promise">
            <Icon name="lock" /> Nothing leaves this page.
          </p>
        </section>
        <section className="start-commands stack">
          <h2 className="eyebrow">Make a plan JSON</h2>
          <CodeBlock code={PLAN_COMMANDS} label="the commands" />
          <p className="muted">
            The same with <code>terraform</code>. That file is enough. Plans hold secrets, so it is read here in your
            browser, and sensitive values stay masked.
          </p>
          <details>
            <summary>Further files turn guesses into facts</summary>
            <FurtherFiles />
          </details>
        </section>
      </div>

      <Boundary name="Your saved work">
        <EntryList />
      </Boundary>
      <Examples />
      <LessonGallery />
    </main>
  );
}

function Examples(): ReactNode {
  const { loader } = useSession();
  const examples = EXAMPLES.filter(isAtHand);
  if (examples.length === 0) return null;
  return (
    <section className="stack" aria-label="Examples">
      <h2 className="eyebrow">Or open a real recording</h2>
      <ul className="cards">
        {examples.map((example) => (
          <li key={example.folder}>
            <button type="button" className="card" onClick={() => void loader.load(fetchExample(example))}>
              <strong>{example.title}</strong>
              <span>{example.story}</span>
              <small>{example.contents}</small>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
