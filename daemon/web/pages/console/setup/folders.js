// Choosing a folder of the daemon's machine.
import { field, showForm, textInput } from '../../shared/dialog.js';
import { make } from '../../shared/dom.js';
import { orRefusal } from '../../shared/notice.js';

/** @type {(form: import('./setup.js').Form, list: 'media_folders' | 'library') => Promise<void>} */
export async function addFolder({ desk, save }, list) {
  const path = textInput();
  const rows = make('ul');
  let typed = false;
  path.oninput = () => (typed = true);

  /** @param {string} wanted */
  async function open(wanted) {
    /** @type {{path: string, parent: string, folders: {name: string, path: string}[]} | undefined} */
    const found = await orRefusal(desk.post('folders', { path: wanted }));
    if (!found) return;
    if (!typed) path.value = found.path;
    const inside = found.folders.sort((a, b) => a.name.localeCompare(b.name));
    const all = found.parent === found.path ? inside : [{ name: '↑ Up', path: found.parent }, ...inside];
    const rowOf = (/** @type {typeof all[number]} */ folder) => {
      const onclick = () => {
        typed = false;
        open(folder.path);
      };
      return make('li', {}, make('button', { type: 'button', onclick }, make('bdi', {}, folder.name)));
    };
    rows.replaceChildren(...all.map(rowOf));
  }

  // Windows's "Copy as path" adds quotes.
  const submit = () => save('save-folder', { list, add: path.value.trim().replace(/^"(.*)"$/, '$1') });
  showForm('Choose a folder', [field('Folder', path), rows], { 'Add this folder': submit }, 'picker');
  await open('');
}
