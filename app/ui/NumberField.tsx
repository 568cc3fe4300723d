import { useState, type ReactNode } from 'react';

interface NumberFieldProps {
  label: string;
  value: number | null;
  min: number;
  max: number;
  whole?: boolean;
  /** Called for each valid number typed, and with null when the field is left empty. */
  onChange(value: number | null): void;
}

export function NumberField({ label, value, min, max, whole, onChange }: NumberFieldProps): ReactNode {
  // What is being typed, which may not be a number yet.
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      className="number-field"
      type="number"
      aria-label={label}
      min={min}
      max={max}
      step={whole ? 1 : 'any'}
      value={draft ?? value ?? ''}
      onChange={({ target }) => {
        setDraft(target.value);
        if (target.value !== '' && target.validity.valid) onChange(target.valueAsNumber);
      }}
      onBlur={() => {
        if (draft === '') onChange(null);
        setDraft(null);
      }}
    />
  );
}
