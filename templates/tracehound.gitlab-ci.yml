# A job that extends .tracehound gates the benchmarks that its before_script ran, or that it got from an earlier job.
# It needs git, and Node 20.19 or later. docs/guides/ci.md describes its variables.
.tracehound:
  script:
    - |
      if [ -z "${TRACEHOUND_PROJECT:-}" ]; then echo 'Set TRACEHOUND_PROJECT to the project that holds Tracehound.' >&2; exit 3; fi
      tracehound=$(mktemp -d)
      # Only the gate may end with 2, which is let through.
      status=3
      if git init -q "$tracehound" &&
        git -C "$tracehound" -c credential.helper= \
          -c "credential.$CI_SERVER_URL.helper"='!f() { echo username=gitlab-ci-token; echo "password=$CI_JOB_TOKEN"; }; f' \
          fetch -q --depth=1 -- "$CI_SERVER_URL/$TRACEHOUND_PROJECT.git" "${TRACEHOUND_REF:-HEAD}" &&
        git -C "$tracehound" checkout -q FETCH_HEAD &&
        sh "$tracehound/scripts/install-for-ci.sh"
      then
        status=0
        node "$tracehound/dist/cli/pipelines/gitlab-job.js" || status=$?
      fi
      rm -rf "$tracehound"
      exit "$status"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  allow_failure:
    exit_codes: [2]
  artifacts:
    when: always
    paths: [.tracehound]
    reports: { junit: .tracehound/gate.xml }
