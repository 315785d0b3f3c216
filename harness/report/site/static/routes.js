// Every view has an address: #/PAGE[/ID][?NAME=VALUE&...]

function address(page, query = {}) {
  const pairs = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const search = new URLSearchParams(pairs).toString().replaceAll("%3A", ":");
  return `#/${page}${search && "?"}${search}`;
}

const statementAddress = (s) => address(`statement/${encodeURIComponent(s.id).replaceAll("%3A", ":")}`);

function currentRoute() {
  const [, page = "", encodedId = "", search = ""] = location.hash.match(/^#\/([^/?]*)\/?([^?]*)\??(.*)/s) ?? [];
  // Unlike decodeURIComponent, this puts up with a stray % in an address that was typed.
  const id = new URLSearchParams(`id=${encodedId.replace(/[+&]/g, encodeURIComponent)}`).get("id");
  return { page, id, query: Object.fromEntries(new URLSearchParams(search)) };
}

/** The present address with some of its query changed. */
function amended(changes) {
  const { page, query } = currentRoute();
  return address(page, { ...query, ...changes });
}

function go(hash) {
  location.hash = hash;
}
