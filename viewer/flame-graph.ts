// Adds zooming and searching to each flame graph of a page. Reports hold this module inline and a site can serve it
// as a file, so it imports nothing. It sets no inline style, and puts names into the page only as text.

const NARROW_SHARE = 0.02;
const HELP =
  'Click a box to zoom, or move with the arrow keys and press Enter. Escape zooms out, and / searches.';

interface Box {
  element: SVGSVGElement;
  name: string;
  detail: string;
  /** Both are percentages of the whole graph. */
  start: number;
  size: number;
  parent?: Box;
  children: Box[];
}

const numberIn = (element: Element, name: string): number => parseFloat(element.getAttribute(name) ?? '');

/** Callers come before their callees, and stand higher. */
function boxesIn(graph: SVGSVGElement): Box[] {
  let parent: Box | undefined;
  return [...graph.querySelectorAll<SVGSVGElement>('.box')].map((element) => {
    while (parent && numberIn(parent.element, 'y') >= numberIn(element, 'y')) parent = parent.parent;
    const [name = '', detail = ''] = (element.querySelector('title')?.textContent ?? '').split('\n');
    const [start, size] = [numberIn(element, 'x'), numberIn(element, 'width')];
    const box: Box = { element, name, detail, start, size, parent, children: [] };
    parent?.children.push(box);
    return (parent = box);
  });
}

const pathTo = (box?: Box): Box[] => (box ? [...pathTo(box.parent), box] : []);

function zoom(boxes: Box[], focus: Box): void {
  const callers = new Set(pathTo(focus.parent));
  const inside = new Set<Box | undefined>([focus]);
  for (const box of boxes) {
    if (inside.has(box.parent)) inside.add(box);
    const { classList } = box.element;
    if (classList.toggle('outside', !inside.has(box) && !callers.has(box))) continue;
    const isCaller = classList.toggle('caller', callers.has(box));
    const [x, width] = isCaller ? [0, 1] : [(box.start - focus.start) / focus.size, box.size / focus.size];
    classList.toggle('narrow', width < NARROW_SHARE);
    box.element.setAttribute('x', `${100 * x}%`);
    box.element.setAttribute('width', `${100 * width}%`);
  }
}

/** Marks the boxes whose name holds the text, and gives them with the widest first. */
function search(boxes: Box[], text: string): Box[] {
  const wanted = text.toLowerCase();
  const matches = boxes.filter(({ element, name }) => {
    const isMatch = wanted !== '' && name.toLowerCase().includes(wanted);
    element.classList.toggle('unmatched', wanted !== '' && !isMatch);
    return element.classList.toggle('matched', isMatch);
  });
  return matches.sort((a, b) => b.size - a.size);
}

/** A match inside another counts once. */
const matchedShare = (box: Box): number =>
  box.element.classList.contains('matched')
    ? box.size
    : box.children.reduce((sum, child) => sum + matchedShare(child), 0);

const create = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] => Object.assign(document.createElement(tag), properties);

function enhance(figure: Element): void {
  const graph = figure.querySelector<SVGSVGElement>('.scroll > svg');
  const boxes = graph ? boxesIn(graph) : [];
  const [root] = boxes;
  if (!graph || !root) return;

  const input = create('input', {
    type: 'search',
    placeholder: 'Search',
    ariaLabel: 'Search the flame graph',
  });
  const reset = create('button', { type: 'button', textContent: 'Zoom out', disabled: true });
  const found = create('span', { className: 'muted', ariaLive: 'polite' });
  const status = create('p', { className: 'muted', role: 'status', textContent: HELP });
  const controls = create('div', { className: 'controls' });
  controls.append(input, reset, found);
  figure.prepend(controls);
  figure.append(status);
  graph.tabIndex = 0;
  graph.role = 'application';

  let [selected, matches] = [root, [] as Box[]];
  const zoomTo = (box: Box): void => {
    zoom(boxes, box);
    reset.disabled = box === root;
  };
  const select = (box: Box = selected): void => {
    selected.element.classList.remove('selected');
    selected = box;
    if (box.element.classList.contains('outside')) zoomTo(box);
    box.element.classList.add('selected');
    box.element.querySelector('rect')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    status.textContent = `${box.name}: ${box.detail}`;
  };
  const sibling = (step: number): Box | undefined =>
    selected.parent?.children[selected.parent.children.indexOf(selected) + step];
  const keys: Record<string, () => void> = {
    ArrowUp: () => select(selected.parent),
    ArrowDown: () => select(selected.children[0]),
    ArrowLeft: () => select(sibling(-1)),
    ArrowRight: () => select(sibling(1)),
    Enter: () => zoomTo(selected),
    Escape: () => zoomTo(root),
    '/': () => input.focus(),
  };

  graph.addEventListener('keydown', (event) => {
    const action = keys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  graph.addEventListener('click', ({ target }) => {
    const box = boxes.find(({ element }) => element.contains(target as Node));
    if (!box) return;
    zoomTo(box);
    select(box);
  });
  reset.addEventListener('click', () => {
    zoomTo(root);
    graph.focus({ preventScroll: true });
  });
  input.addEventListener('input', () => {
    matches = search(boxes, input.value);
    const count = `${matches.length} ${matches.length === 1 ? 'match' : 'matches'}`;
    found.textContent = input.value && `${count}, ${matchedShare(root).toFixed(1)}% of the graph`;
  });
  input.addEventListener('keydown', ({ key }) => {
    const next = matches[(matches.indexOf(selected) + 1) % matches.length];
    if (key !== 'Enter' || !next) return;
    zoomTo(next);
    select(next);
  });
}

document.querySelectorAll('figure.flame').forEach(enhance);
