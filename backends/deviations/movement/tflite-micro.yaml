format: 2
deviations:
  - name: space_to_batch_pads_with_unset_memory
    output_varies: true
    when: {op: space_to_batch_nd, padded: true}
    output: {arithmetic: padding_from_unset_memory}
    reason: The kernel allocates its parameters but never fills them, so it pads with whatever the arena held there.
    versions: &seen 0.dev20261023182759
  - name: lookup_takes_the_first_scale
    when: {op: embedding_lookup, per_channel: true}
    output: {arithmetic: first_scale_for_all_rows}
    reason: A table with a scale for each row is not refused, and all rows get the first one.
    versions: *seen
  - name: slice_aborts_above_five_axes
    when: {op: slice, rank: "> 5"}
    status: crash
    symptom: SIGABRT
    reason: The limit of five axes is an assertion, which aborts the process instead of refusing the model.
    versions: *seen
