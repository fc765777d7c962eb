# A rule set, where Debian's bazel-skylib puts it.
format: 1
repositories: [bazel_skylib]
folder: share/bazel/tools/skylib
