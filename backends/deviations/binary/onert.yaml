format: 2
deviations:
  - name: logic_stops_at_four_axes
    output_varies: true
    when:
      - {op: [logical_and, logical_or, floor_div], output_size: "> last_four_axes", one_shape: false}
      - {op: select, output_size: "> last_four_axes", one_shape: false, condition_rank: "!= 1"}
      - {op: select, output_size: "> last_four_axes", one_shape: false, broadcasting: numpy}
    status: [fail, error]
    output: {elements: {index: ">= last_four_axes"}}
    symptom: wrong index for variant
    reason: The kernel that broadcasts has room for four axes. It does not refuse more, and loops over only the last four.
    versions: 0.1.0
  - name: select_by_rows_broadcasts_as_numpy
    when: {op: select, broadcasting: rows, condition_rank: 1, one_shape: false}
    output: {arithmetic: rows_taken_for_columns}
    reason: SELECT is run as SELECT_V2, so a condition for each row is aligned with the last axis.
    versions: 0.1.0
  - name: remainder_traps
    when: {op: floor_mod, dtype: int64, quotient_overflows: true}
    status: crash
    symptom: SIGFPE
    reason: The least integer modulo -1 is 0, but x86's division traps, because the quotient does not fit.
    versions: 0.1.0
