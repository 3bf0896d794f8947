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
    get tensorDiff() {
      return diffsOf.get(this.backend)?.get(this.case);
    }
  }
  for (const [name, { values, rows }] of Object.entries(columns)) {
    Object.defineProperty(Result.prototype, name, {
      get() {
        return values[rows[this.row]];
      },
    });
  }
  const diffsOf = new Map(run.backends.map((backend) => [backend.name, new Map()]));
  for (const tensorDiff of exhibits) diffsOf.get(tensorDiff.backend)?.set(tensorDiff.case, tensorDiff);
  const valuesOf = (field) => columns[field].values;
  return { ...run, valuesOf, results: columns.case.rows.map((_, row) => new Result(row)) };
}
