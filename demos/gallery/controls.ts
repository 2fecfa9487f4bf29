import { element, messageOf } from '../shared/dom.ts';
import { acceptFiles } from '../shared/file-drop.ts';
import { formatCount } from '../shared/format.ts';
import type { Control, Controls } from '../shared/scene.ts';
import { readQuery, writeQuery } from './query.ts';

type FileListener = Parameters<Controls['files']>[1];

/** Builds the settings that scenes ask for. Asking again by the same name gives the same one. */
export class ControlPanel implements Controls {
  readonly element = element('div', { className: 'controls' });
  private readonly made = new Map<string, Control<unknown>>();
  private readonly fileListeners: FileListener[] = [];

  constructor(private readonly onChange: () => void) {}

  slider(name: string, label: string, steps: readonly number[], initial: number): Control<number> {
    return this.once(name, () => {
      const wanted = Number(readQuery(name) || Number.NaN);
      const gaps = steps.map((step) => Math.abs(step - (Number.isFinite(wanted) ? wanted : initial)));
      const input = element('input', { type: 'range', max: `${steps.length - 1}`, ariaLabel: label });
      input.valueAsNumber = gaps.indexOf(Math.min(...gaps));
      const shown = element('span', { className: 'value' });
      const control = this.follow(name, input, () => steps[input.valueAsNumber]);
      control.watch((value) => (shown.textContent = input.ariaValueText = formatCount(value)));
      this.element.append(element('label', {}, label, shown, input));
      return control;
    });
  }

  toggle(name: string, label: string, initial: boolean): Control<boolean> {
    return this.once(name, () => {
      const input = element('input', { type: 'checkbox', checked: (readQuery(name) ?? `${initial}`) === 'true' });
      this.element.append(element('label', {}, label, input));
      return this.follow(name, input, () => input.checked);
    });
  }

  choice<Value extends string>(name: string, label: string, titles: Readonly<Record<Value, string>>): Control<Value> {
    return this.once(name, () => {
      const options = Object.entries<string>(titles).map(([value, title]) =>
        element('option', { value, selected: value === readQuery(name) }, title),
      );
      const select = element('select', { ariaLabel: label }, ...options);
      this.element.append(element('label', {}, label, select));
      return this.follow(name, select, () => select.value as Value);
    });
  }

  files(label: string, listener: FileListener): void {
    if (this.fileListeners.push(listener) > 1) return;
    const notice = element('p', { className: 'notice', role: 'status' }, 'Or drop files anywhere on the page.');
    const show = (state: string, text: string) => {
      notice.dataset.state = state;
      notice.textContent = text;
      this.onChange();
    };
    const button = acceptFiles(label, (files) => {
      show('reading', 'Reading…');
      Promise.all(this.fileListeners.map((read) => read(files))).then(
        ([text]) => show('done', text),
        (error: unknown) => show('failed', messageOf(error)),
      );
    });
    this.element.append(element('div', { className: 'files' }, button, notice));
  }

  private once<Value>(name: string, make: () => Control<Value>): Control<Value> {
    if (!this.made.has(name)) this.made.set(name, make());
    return this.made.get(name) as Control<Value>;
  }

  private follow<Value extends string | number | boolean>(
    name: string,
    input: HTMLElement,
    read: () => Value,
  ): Control<Value> {
    const listeners: ((value: Value) => void)[] = [];
    const control = {
      value: read(),
      watch(listener: (value: Value) => void) {
        listeners.push(listener);
        listener(control.value);
      },
    };
    input.addEventListener('input', () => {
      control.value = read();
      writeQuery(name, `${control.value}`);
      for (const listener of listeners) listener(control.value);
      this.onChange();
    });
    return control;
  }
}
