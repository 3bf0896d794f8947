# The project's own gate. After a change to the suite: opconform run --config .ci/opconform.yaml --update-baseline
specs: built-in
backends:
  numpy:
  c:
  tflite:
baseline: baseline.txt
