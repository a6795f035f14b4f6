// Dialogs that are made when they are needed.
import { asSentence, make } from './dom.js';

/**
 * Shows one, which is removed as it closes.
 * @type {(title: string, className: string, ...content: Node[]) => HTMLDialogElement}
 */
export function showDialog(title, className, ...content) {
  const dialog = make('dialog', { ariaLabel: title, className }, make('h2', {}, title), ...content);
  dialog.addEventListener('close', () => {
    // What it was telling stays in view.
    document.body.append(...dialog.querySelectorAll('.notice'));
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(label: string, control: HTMLElement, hint?: HTMLElement | string) => HTMLElement} */
export const field = (label, control, hint) =>
  make(
    'div',
    { className: 'field' },
    make('label', {}, make('span', {}, label), control),
    make('small', {}, hint ?? ''),
  );

/** @type {(value?: string, placeholder?: string) => HTMLInputElement} */
export const textInput = (value = '', placeholder = '') =>
  make('input', { value, placeholder, autocomplete: 'off', spellcheck: false });

/**
 * A form that stays open, with all that was typed and the cause, for as long as its action throws.
 * @param {string} title
 * @param {Node[]} content
 * @param {Record<string, () => Promise<unknown>>} actions By their labels. The first is the usual one.
 * @param {string} [className]
 */
export function showForm(title, content, actions, className = '') {
  const fault = make('p', { className: 'fault', role: 'alert' });
  const buttons = Object.entries(actions).map(([label, action], index) => {
    const onclick = async (/** @type {Event} */ event) => {
      event.preventDefault();
      for (const button of buttons) button.disabled = true;
      try {
        await action();
        dialog.close();
      } catch (error) {
        fault.textContent = asSentence(/** @type {Error} */ (error).message);
      }
      for (const button of buttons) button.disabled = false;
    };
    return make(
      'button',
      { type: index === 0 ? 'submit' : 'button', className: index === 0 ? 'primary' : 'aside', onclick },
      label,
    );
  });
  const cancel = make('button', { type: 'button', onclick: () => dialog.close() }, 'Cancel');
  const row = make('div', { className: 'actions' }, ...buttons.slice(1), cancel, buttons[0]);
  const dialog = showDialog(
    title,
    className,
    make('form', { oninput: () => fault.replaceChildren() }, ...content, fault, row),
  );
  return dialog;
}
