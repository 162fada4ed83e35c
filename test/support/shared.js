// What a group of test files starts once and uses in turn.
const closings = [];

/** Gives a function that returns what `start` made. `start` gets a stand-in for `t`, which lasts as long as the group. */
export function shared(start) {
  let started;
  const teardown = (close) => closings.push(close);
  return () => {
    if (!started) teardown(() => (started = undefined));
    return (started ??= start({ teardown }));
  };
}

export async function closeShared() {
  for (const close of closings.splice(0).reverse()) await close();
}
