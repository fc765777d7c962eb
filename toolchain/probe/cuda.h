/* Which compilers GPU sources get, and where the CUDA toolkit is. */
#ifndef CT_PROBE_CUDA_H
#define CT_PROBE_CUDA_H

#include "probe/prober.h"
#include "probe/toolset.h"

ct_toolset ct_cuda_choose(ct_context *cx, const ct_prober *prober, ct_toolset toolset);

#endif
