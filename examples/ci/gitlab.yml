# Copy to .gitlab-ci.yml, or include it there. opconform.yaml names your specs, backends and baseline.
# Set the CI/CD variable OPCONFORM_GIT_URL to opconform's repository: https://HOST/PATH.git@TAG_OR_COMMIT
.opconform:
  stage: test
  image: python:3.11 # it has git and gcc
  before_script:
    - pip install "opconform @ git+${OPCONFORM_GIT_URL:?set this CI/CD variable}"

opconform-shard:
  extends: .opconform
  parallel: 3
  script:
    # Status 1 is a verdict on a part, and the gate gives the one on the whole. Status 2 is a broken set-up.
    - opconform run --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --json "shards/$CI_NODE_INDEX.json" || test $? -eq 1
  artifacts:
    paths: [shards/]
    expire_in: 1 week

opconform-gate:
  extends: .opconform
  needs: [opconform-shard]
  script:
    - opconform merge shards/*.json --junit opconform-report/junit.xml --markdown opconform-report/summary.md
  artifacts:
    when: always
    paths: [opconform-report/]
    reports:
      junit: opconform-report/junit.xml
