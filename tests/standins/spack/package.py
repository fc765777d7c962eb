"""As much of the module spack.package as crosstie's base class and the manual's example use."""

import contextlib
import os
import shutil
import subprocess

RESOURCES = []
working_dir = contextlib.chdir
install = shutil.copy


class PackageBase:
    pass


class BuilderWithDefaults:
    pass


def _ignored(*_arguments, **_options):
    return contextlib.nullcontext()


build_system = depends_on = version = when = _ignored


def register_builder(_name):
    return lambda builder: builder


def resource(**options):
    RESOURCES.append(options)


def mkdirp(path):
    os.makedirs(path, exist_ok=True)


def Executable(path):
    return lambda *arguments: subprocess.run([path, *arguments], check=True)
