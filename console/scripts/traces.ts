// Keys and clicks that the pages of traces do not need, and are quicker with.
const boxesIn = (form: HTMLFormElement, name: string): HTMLInputElement[] => [
  ...form.querySelectorAll<HTMLInputElement>(`input[type=checkbox][name=${name}]`),
];

let lastTicked: HTMLInputElement | undefined;

// "All" ticks every row, and Shift every row since the last one.
addEventListener('click', ({ target: box, shiftKey }) => {
  if (!(box instanceof HTMLInputElement) || !box.form || !['all', 'trace'].includes(box.name)) return;
  const rows = boxesIn(box.form, 'trace');
  if (box.name === 'all') return rows.forEach((row) => (row.checked = box.checked));
  const ends = [rows.indexOf(box), rows.indexOf(lastTicked ?? box)];
  if (shiftKey)
    for (const row of rows.slice(Math.min(...ends), Math.max(...ends) + 1)) row.checked = box.checked;
  for (const all of boxesIn(box.form, 'all')) all.checked = false;
  lastTicked = box;
});

addEventListener('keydown', ({ target, key, ctrlKey, metaKey }) => {
  if (target instanceof HTMLTextAreaElement && key === 'Enter' && (ctrlKey || metaKey))
    target.form?.requestSubmit(target.form.querySelector('button'));
});

// Looking a table up keeps the query as it has been typed since.
addEventListener('formdata', ({ formData }) => {
  const editor = document.querySelector('textarea');
  if (formData.has('find') && editor) formData.set('sql', editor.value);
});
