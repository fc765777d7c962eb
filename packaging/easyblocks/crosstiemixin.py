"""Gives an easyblock's Bazel the toolchain that EasyBuild loaded, and the libraries of its dependencies."""

import contextlib
import os
import runpy
from typing import Any, Dict, Iterator, Optional  # noqa: UP035

from easybuild.framework.easyconfig import CUSTOM
from easybuild.tools.build_log import EasyBuildError
from easybuild.tools.modules import get_software_root

# EasyBuild still runs on Python 3.6.
# ruff: noqa: UP006


class CrosstieMixin:
    """Goes before the easyblock among a class's bases."""

    builddir: str
    cfg: Any
    dry_run: bool

    @classmethod
    def extra_options(cls, *arguments: Any) -> Dict[str, Any]:
        return {
            **super().extra_options(*arguments),  # type: ignore[misc]
            "crosstie_site": [
                [],
                "Libraries for repositories.site, beyond the dependencies that fit",
                CUSTOM,
            ],
        }

    def _variables(self) -> Dict[str, Optional[str]]:
        roots = [
            get_software_root(each["name"]) for each in self.cfg.dependencies() if not each["build_only"]
        ]
        bundle = os.path.join(self.builddir, "bundle")
        has_bundle = os.path.isfile(os.path.join(bundle, "manifest.yaml"))
        return {
            "CROSSTIE_REPOSITORIES_SITE": " ".join([*filter(None, roots), *self.cfg["crosstie_site"]]),
            "CROSSTIE_REPOSITORIES_BUNDLE": bundle if has_bundle else None,
        }

    @contextlib.contextmanager
    def _crosstie(self) -> Iterator[None]:
        if self.dry_run:
            yield
            return
        root = get_software_root("crosstie")
        if not root:
            raise EasyBuildError("crosstie is not loaded; this easyblock needs it among builddependencies")
        hooks = runpy.run_path(os.path.join(root, "share/crosstie/easybuild_hooks.py"))
        variables = {name: value for name, value in self._variables().items() if value}
        os.environ.update(variables)
        hooks["enter_environment"]()
        try:
            yield
        finally:
            hooks["leave_environment"]()
            for name in variables:
                os.environ.pop(name, None)

    # An extension or a component runs these three as well, but not always through run_step.
    def configure_step(self, *arguments: Any, **options: Any) -> Any:
        with self._crosstie():
            return super().configure_step(*arguments, **options)  # type: ignore[misc]

    def build_step(self, *arguments: Any, **options: Any) -> Any:
        with self._crosstie():
            return super().build_step(*arguments, **options)  # type: ignore[misc]

    def test_step(self, *arguments: Any, **options: Any) -> Any:
        with self._crosstie():
            return super().test_step(*arguments, **options)  # type: ignore[misc]
