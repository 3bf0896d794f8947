format: 2
deviations:
  - name: lookup_misreads_odd_int4_rows
    when: {op: embedding_lookup, dtype: int4, odd_rows: true}
    output: {arithmetic: rows_from_whole_bytes}
    reason: >
      A row's offset is halved to find its first byte. Where rows have an odd length, every second one starts in the
      middle of a byte, and is read one element early.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
