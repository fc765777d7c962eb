/* `site: cuda`. Projects make CUDA's repositories with rules of their own, which can take a local tree in place of
 * downloads. This links the site's toolkit, cuDNN, NCCL and NVSHMEM into one such tree, and sets the rules'
 * variables. recipes/support/cuda.yaml has the names. */
#ifndef CT_REPOS_CUDA_H
#define CT_REPOS_CUDA_H

#include "repos/search_paths.h"
#include "repos/served.h"

/* `data` is the text of cuda.yaml. Fails if the target has no toolkit. */
ct_served ct_cuda_serve(ct_context *cx, const ct_search_paths *paths, const char *data, const char *package_dir,
                        ct_list *notes);

#endif
