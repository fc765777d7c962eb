"""EasyBuild's own easyblock for TensorFlow, with crosstie."""

from easybuild.easyblocks.generic.crosstiemixin import CrosstieMixin
from easybuild.easyblocks.tensorflow import EB_TensorFlow


class CrosstieTensorFlow(CrosstieMixin, EB_TensorFlow):
    pass
