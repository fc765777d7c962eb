"""A generic easyblock: builds Bazel targets with crosstie, and installs `files_to_copy`."""

import os
import shlex
from typing import Any, Dict  # noqa: UP035

from easybuild.easyblocks.generic.crosstiemixin import CrosstieMixin
from easybuild.easyblocks.generic.makecp import MakeCp
from easybuild.framework.easyconfig import CUSTOM, MANDATORY
from easybuild.tools.run import run_shell_cmd

# ruff: noqa: UP006


class _BazelSteps(MakeCp):
    def _bazel(self, step: str, targets: Any) -> None:
        """--batch leaves no server behind."""
        root = os.path.join(self.builddir, "bazel-root")
        words = [
            "bazel",
            "--batch",
            f"--output_user_root={root}",
            step,
            "-c",
            "opt",
            f"--jobs={self.cfg.parallel}",
        ]
        command = [self.cfg[f"pre{step}opts"], *map(shlex.quote, words), self.cfg[f"{step}opts"]]
        run_shell_cmd(" ".join([*command, "--", *map(shlex.quote, targets)]))

    def build_step(self) -> None:
        self._bazel("build", self.cfg["targets"])

    def test_step(self) -> None:
        if self.cfg["test_targets"]:
            self._bazel("test", self.cfg["test_targets"])


class BazelProject(CrosstieMixin, _BazelSteps):
    @classmethod
    def extra_options(cls, *arguments: Any) -> Dict[str, Any]:
        return {
            **super().extra_options(*arguments),
            "targets": [None, "The list of Bazel targets to build", MANDATORY],
            "test_targets": [[], "The list of Bazel targets to test", CUSTOM],
        }
