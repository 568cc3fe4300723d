import { useId, useState, type ReactNode } from 'react';
import { formatCount } from './format';

export function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="stack">
      <span className="muted">{label}</span>
      {children}
    </label>
  );
}

interface ChoiceProps<Value> {
  /** For screen readers. */
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value;
  onChange(value: Value): void;
}

interface CheckboxProps {
  checked: boolean;
  onChange(checked: boolean): void;
  className?: string;
  children: ReactNode;
}

export function Checkbox({ checked, onChange, className = 'strip', children }: CheckboxProps): ReactNode {
  return (
    <label className={className}>
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}

/** A few radio buttons drawn as one segmented control. */
export function Choice<Value>({ label, options, value, onChange }: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className="choice" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.label}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}

interface NumberFieldProps {
  label: string;
  value: number | null;
  min: number;
  max: number;
  whole?: boolean;
  /** What follows the field. */
  unit: string;
  /** Called for each valid number typed, and with null when the field is left empty. */
  onChange(value: number | null): void;
}

/** What cannot be used stays in the field, with the reason, and undoes what its first digits did. */
export function NumberField({ label, value, min, max, whole, unit, onChange }: NumberFieldProps): ReactNode {
  const [draft, setDraft] = useState<{ text: string; isValid: boolean; before: number | null } | null>(null);
  const problemId = useId();
  const isRefused = draft?.isValid === false;
  return (
    <>
      <input
        className="number-field"
        type="number"
        aria-label={label}
        aria-invalid={isRefused}
        aria-describedby={isRefused ? problemId : undefined}
        min={min}
        max={max}
        step={whole ? 1 : 'any'}
        value={draft?.text ?? value ?? ''}
        onChange={({ target }) => {
          const before = draft ? draft.before : value;
          setDraft({ text: target.value, isValid: target.validity.valid, before });
          if (target.validity.valid && target.value !== '') onChange(target.valueAsNumber);
          else if (!target.validity.valid && value !== before) onChange(before);
        }}
        onBlur={() => {
          if (isRefused) return;
          if (draft?.text === '') onChange(null);
          setDraft(null);
        }}
      />
      {unit}
      {isRefused && (
        <span id={problemId} className="danger" role="alert">
          Not used. Give {whole ? 'a whole number' : 'a number'} from {formatCount(min)} to {formatCount(max)}.
        </span>
      )}
    </>
  );
}
