site_name: opconform
site_dir: build/site
use_directory_urls: false  # so that the site also works from a folder
strict: true
validation: {anchors: warn, omitted_files: warn}
theme:
  name: material
  font: false  # it would load them from another host
  features: [content.code.copy, navigation.footer, navigation.tabs]
plugins: [search]
hooks: [tools/site_links.py]
markdown_extensions: [pymdownx.highlight, pymdownx.superfences, {toc: {permalink: true}}]

nav:
  - Start:
      - Overview: README.md
      - Glossary: glossary.md
  - Tutorials:
      - Test your C kernels: tutorials/kernels.md
      - Gate a runtime in CI: tutorials/runtime.md
      - Find the wrong layer: tutorials/model.md
  - Guides:
      - Kernels:
          - C kernels: guides/c-kernels.md
          - TFLite Micro kernels: guides/micro-kernels.md
          - Targets: guides/targets.md
          - Coverage: guides/coverage.md
          - Costs: guides/costs.md
          - Fuzzing: guides/fuzzing.md
      - Runtimes:
          - Backends: guides/backends.md
          - Fast floats: guides/floats.md
          - CI: guides/ci.md
          - CI formats: guides/ci-formats.md
          - pytest: guides/pytest.md
          - Known deviations: guides/deviations.md
      - Models:
          - Models: guides/models.md
          - ONNX: guides/onnx.md
          - Inputs: guides/inputs.md
          - Dumps: guides/dumps.md
      - Results:
          - Reports: guides/reports.md
          - Causes: guides/causes.md
          - Reproducers: guides/reproducers.md
          - Goldens: guides/goldens.md
      - Plugins: guides/plugins.md
  - Reference:
      - Specs: reference/specs.md
      - Operators: reference/operators.md
      - Rules of operators:
          - Convolutions: reference/operators/convolutions.md
          - Recurrent layers: reference/operators/recurrent.md
          - One operand: reference/operators/unary.md
          - Two operands: reference/operators/binary.md
          - Reductions: reference/operators/reductions.md
          - Movement: reference/operators/movement.md
          - From ONNX models: reference/operators/transformer.md
      - Arithmetic: reference/arithmetic.md
      - Runtimes: reference/runtimes.md
      - Differences: reference/differences.md
      - Faults: reference/faults.md
      - Unconfirmed goldens: reference/unconfirmed.md
      - Program protocol: reference/program-protocol.md
  - Project:
      - Catch rate: project/catch-rate.md
      - Speed: project/speed.md
      - Architecture: project/architecture.md
      - Contributing: project/contributing.md
