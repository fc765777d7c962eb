"""The provider of the proto_library that builtin.bzl gives."""

load("//:crosstie_absent.bzl", "absent")

ProtoInfo = absent.natives.get("ProtoInfo") or absent.provider()
