format: 2
deviations:
  - name: one_query_sees_later_keys
    when: {op: cached_attention, causal: true, queries: 1, new_keys: "> 1"}
    output: {arithmetic: all_keys_seen}
    reason: A single query with a past is taken to be the last token, so it sees new keys that come after it.
    versions: "1.32.0"
