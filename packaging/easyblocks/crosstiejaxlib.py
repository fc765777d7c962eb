"""EasyBuild's own easyblock for jaxlib, with crosstie."""

from easybuild.easyblocks.generic.crosstiemixin import CrosstieMixin
from easybuild.easyblocks.jaxlib import EB_jaxlib


class CrosstieJaxlib(CrosstieMixin, EB_jaxlib):
    pass
