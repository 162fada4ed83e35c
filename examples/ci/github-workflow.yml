name: Performance
on:
  pull_request:
  merge_group:
  push:
    branches: [main]
permissions:
  contents: read
  pull-requests: write
jobs:
  benchmark:
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v4
      - run: ./gradlew :benchmark:connectedBenchmarkAndroidTest
      - uses: your-org/tracehound@main
        with:
          path: benchmark/build/outputs/connected_android_test_additional_output
