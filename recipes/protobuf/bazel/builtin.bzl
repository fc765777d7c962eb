"""Up to Bazel 7 the rules for protos are Bazel's own. Later these serve only for lack of protobuf's real ones."""

load("//:crosstie_absent.bzl", "absent")

_WHY = """the site's protobuf has no %s
  this Bazel takes that rule from protobuf's own Starlark, and its source cannot be had
  fill a bundle with `crosstie fetch`"""

def builtin(rule, attributes):
    if absent.natives:
        getattr(native, rule)(**attributes)
    else:
        kept = [key for key in ["name", "tags", "testonly", "visibility"] if key in attributes]
        absent.missing(why = _WHY % rule, **{key: attributes[key] for key in kept})
