// Unpacking what payload.py packed.

function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

async function unpack(text) {
  const stream = new Response(fromBase64(text)).body.pipeThrough(new DecompressionStream("gzip"));
  const { columns, exhibits, failing, ...run } = await new Response(stream).json();

  // A result is a row number that looks its fields up, which spares building 100,000 full objects.
  class Result {
    constructor(row) {
      this.row = row;
    }
    get failed() {
      return failing.includes(this.status);
    }
    get exhibit() {
      return exhibitsOf.get(this.backend)?.get(this.case);
    }
  }
  for (const [name, { values, rows }] of Object.entries(columns)) {
    Object.defineProperty(Result.prototype, name, {
      get() {
        return values[rows[this.row]];
      },
    });
  }
  const exhibitsOf = new Map(run.backends.map((backend) => [backend.name, new Map()]));
  for (const exhibit of exhibits) exhibitsOf.get(exhibit.backend)?.set(exhibit.case, exhibit);
  return { ...run, results: columns.case.rows.map((_, row) => new Result(row)) };
}
