/* `site: cuda`. Projects make CUDA's repositories with rules of their own, which can take a local tree in place of
 * downloads. This links the site's toolkit, cuDNN, NCCL and NVSHMEM into one such tree, and sets the rules'
 * variables. recipes/support/cuda.yaml has the names. */
#ifndef CT_REPOS_EMIT_CUDA_TREE_H
#define CT_REPOS_EMIT_CUDA_TREE_H

#include "libraries/search_paths.h"
#include "package/overrides.h"

/* `data` is the text of cuda.yaml. Fails if the target has no toolkit. */
ct_overrides ct_cuda_serve(ct_context *cx, const ct_search_paths *paths, const char *data, const char *package_dir);

#endif
