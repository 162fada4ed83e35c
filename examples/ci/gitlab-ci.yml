include: { project: your-group/tracehound, file: templates/tracehound.gitlab-ci.yml }

performance:
  extends: .tracehound
  tags: [android-device]
  variables:
    TRACEHOUND_PROJECT: your-group/tracehound
    TRACEHOUND_PATH: benchmark/build/outputs/connected_android_test_additional_output
  before_script:
    - ./gradlew :benchmark:connectedBenchmarkAndroidTest
