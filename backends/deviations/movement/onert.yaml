format: 2
deviations:
  - name: scalar_shape_crashes
    when: {op: [fill, broadcast_to], rank: 0}
    status: crash
    symptom: SIGSEGV
    reason: A scalar's shape is a constant of no elements, on which the runtime crashes.
    versions: 0.1.0
  - name: slice_stops_at_four_axes
    output_varies: true
    when: {op: slice, rank: "> 4"}
    output: {elements: {index: ">= 0"}}
    reason: The kernel has room for four axes, and does not refuse more. It then copies other elements, or none.
    versions: 0.1.0
  - name: split_v_writes_nothing
    output_varies: true
    when: {op: split_v}
    output:
      values: 0
      of: [output, part0, part1, part2, part3, part4, part5, part6, part7, part8,
           part9, part10, part11, part12, part13, part14, part15]
    reason: The run succeeds, and every part holds zeros.
    versions: 0.1.0
