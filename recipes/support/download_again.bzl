"""A module extension that downloads some URLs into Bazel's cache, and says the hash of each.

Bazel's log has neither for a download with no hash.
toolchain/fetch/download_again.c adds this to a mirror of @bazel_tools.
"""

_URLS = "CROSSTIE_DATA"

def _download(ctx):
    results = [ctx.download(url, "file", allow_fail = True) for url in list(_URLS)]
    fail("crosstie has the hashes " + " ".join([result.sha256 if result.success else "none" for result in results]))

download_again = module_extension(_download)
