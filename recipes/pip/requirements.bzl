"""What pip_parse's hub defines."""

def _package(name):
    return name.lower().replace("-", "_").replace(".", "_")

def requirement(name):
    return str(Label("//%s:pkg" % _package(name)))

def install_deps(**_kwargs):
    """Does nothing: the packages are installed."""
