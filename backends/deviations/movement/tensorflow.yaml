format: 2
deviations:
  - name: split_v_does_not_infer_a_lone_size
    when: {op: split_v, only_part_inferred: true}
    status: error
    symptom: If there is only one output
    reason: A lone size is compared with the axis's length before a -1 is resolved.
    versions: 2.22.0
