#include "base/file.h"
#include "repos/emit/cuda_tree.h"
#include "unit.h"

#define DATA                                                                                                           \
    "toolkit: {main: {include: cuda.h, lib: libcudart.so, bin: nvcc}, macros: [CUDA_VERSION], include: ['cu*.h'],\n"   \
    "  lib: ['libcu[bp]*', 'libcudart*'], stubs: ['libcu*'], bin: [nvcc, ptxas], version_variables: [CUDA],\n"         \
    "  headers: {libcuprof: cuprof.h}, wanted: [lib/stubs/libcuda.so=cuda-driver-dev, include/ml.h=ml-dev],\n"         \
    "  cupti_versions: [cunew.h=3.0.0, cuold.h=2.0.0, cuda.h=1.0.0]}\n"                                                \
    "cudnn: {main: {include: dnn.h, lib: libdnn.so}, macros: [A, B, C], include: ['dnn*'], lib: ['libdnn*'],\n"        \
    "  short_version_variables: [DNN]}\n"                                                                              \
    "shmem: {main: {include: sh.h, lib: libsh.so}, version_header: host/v.h, macros: [A], include: [sh.h, host],\n"    \
    "  lib: ['libsh*'], version_variables: [SH]}\n"

static void put_files(const char *dir, const char *names) {
    ct_list list = words(names);
    CT_EACH(name, list) {
        put(CT_CONCAT(cx, dir, "/", name), dir);
    }
}

static void put_toolkit(const char *root, const char *include, const char *lib, const char *version) {
    put_files(root, "bin/nvcc bin/ptxas bin/python nvvm/libdevice");
    put(CT_CONCAT(cx, root, "/", include, "/cuda.h"), CT_CONCAT(cx, "#define CUDA_VERSION ", version, "\n"));
    put_files(CT_CONCAT(cx, root, "/", lib), "libcudart.so libcudart.so.12 stubs/libcuda.so");
}

/* `prefixes` are the site's other ones. */
static ct_overrides serve(const char *cuda_path, const char *prefixes) {
    ct_toolset toolset = {.machine = &(ct_machine){.cpu = "x86_64"}};
    toolset.compilers.cuda_path = cuda_path ? in_scratch(cuda_path) : NULL;
    ct_search_paths paths = {.toolset = &toolset, .inputs = CT_NEW(cx, ct_inputs)};
    ct_list list = words(prefixes);
    CT_EACH(prefix, list) {
        ct_list_add(cx, &paths.include_dirs, CT_CONCAT(cx, in_scratch(prefix), "/include"));
        ct_list_add(cx, &paths.library_dirs, CT_CONCAT(cx, in_scratch(prefix), "/lib"));
        ct_list_add(cx, &paths.program_dirs, CT_CONCAT(cx, in_scratch(prefix), "/bin"));
    }
    return ct_cuda_serve(cx, &paths, DATA, "/package");
}

static const char *source(ct_overrides served, const char *name) {
    CT_EACH_ITEM(ct_item, item, served.trees.items[0]) {
        if (ct_equal(item->path, name)) {
            return item->content + strlen(scratch) + 1;
        }
    }
    return NULL;
}

TEST(condas_two_prefixes_become_one_tree) {
    put_toolkit("build", "targets/x86_64-linux/include", "targets/x86_64-linux/lib", "12060");
    put_files("host", "targets/x86_64-linux/include/new.h targets/x86_64-linux/lib/libcublas.so.12 include/zlib.h "
                      "lib/libz.so lib/libdnn.so.9");
    put("host/include/dnn.h", "#define AB 1\n#define A 9\n# define B 10\n#define C 2\n");
    ct_overrides served = serve("build/targets/x86_64-linux", "host");
    ASSERT_LIST(served.forced_flags, "--repo_env=CUDA=12.6.0|--repo_env=DNN=9.10");
    ASSERT_TEXT(source(served, "bin/nvcc"), "build/bin/nvcc");
    ASSERT_TEXT(source(served, "include/new.h"), "host/targets/x86_64-linux/include/new.h");
    ASSERT_TEXT(source(served, "lib/libdnn.so.9"), "host/lib/libdnn.so.9");
    ASSERT(source(served, "lib/libcublas.so.12") && source(served, "lib/stubs/libcuda.so"));
    ASSERT(!source(served, "include/zlib.h") && !source(served, "lib/libz.so") && !source(served, "bin/python"));
}

TEST(nvidias_layout_gets_lib_and_cupti) {
    put_toolkit("cuda", "include", "lib64", "12080");
    put_files("cuda/extras/CUPTI", "include/Openacc/a.h lib64/libcupti.so.12");
    ct_overrides served = serve("cuda", "");
    ASSERT_LIST(served.forced_flags, "--repo_env=CUDA=12.8.0");
    ASSERT_TEXT(source(served, "lib/libcudart.so.12"), "cuda/lib64/libcudart.so.12");
    ASSERT(source(served, "lib/libcupti.so.12") && source(served, "include/Openacc"));
}

TEST(a_second_toolkit_fills_no_gap_in_the_first) {
    put_toolkit("cuda", "include", "lib64", "12080");
    put_toolkit("usr", "include", "lib", "12000");
    put_files("usr", "include/cublas.h lib/libcublas.so.12 lib/stubs/libcublas.so");
    ct_overrides served = serve("cuda", "usr");
    ASSERT(!source(served, "include/cublas.h") && !source(served, "lib/libcublas.so.12"));
    ASSERT(!source(served, "lib/stubs/libcublas.so"));
}

TEST(a_common_name_comes_only_from_the_folder_of_its_part) {
    put_toolkit("cuda", "include", "lib64", "12080");
    put_files("other", "include/host/v.h");
    ASSERT(!source(serve("cuda", "other"), "include/host"));
    put_files("sh", "include/sh.h lib/libsh.so.3");
    put("sh/include/host/v.h", "#define A 3050\n");
    ct_overrides served = serve("cuda", "other sh");
    ASSERT_TEXT(source(served, "include/host"), "sh/include/host");
    ASSERT_LIST(served.forced_flags, "--repo_env=CUDA=12.8.0|--repo_env=SH=3.5.0");
}

TEST(a_library_without_its_header_is_left_out) {
    put_toolkit("cuda", "include", "lib64", "12080");
    put_files("cuda", "lib64/libcuprof.so.12");
    ASSERT(!source(serve("cuda", ""), "lib/libcuprof.so.12"));
    put_files("cuda", "include/cuprof.h");
    ASSERT(source(serve("cuda", ""), "lib/libcuprof.so.12"));
}

TEST(a_library_gets_a_name_with_its_whole_version_unless_it_has_one) {
    put_toolkit("cuda", "include", "lib64", "12080");
    put_files("cuda", "include/cuold.h lib64/libcupti.so.12");
    ct_overrides served = serve("cuda", "");
    ASSERT_TEXT(source(served, "lib/libcudart.so.12.8.0"), "cuda/lib64/libcudart.so.12");
    ASSERT(source(served, "lib/libcupti.so.2.0.0") && !source(served, "lib/libcupti.so.1.0.0"));
    put_files("cuda", "lib64/libcupti.so.2.1.1");
    ASSERT(!source(serve("cuda", ""), "lib/libcupti.so.2.0.0"));
}

TEST(a_missing_header_fails_only_when_it_is_included) {
    put_toolkit("cuda", "include", "lib64", "12080");
    ct_tree tree = serve("cuda", "").trees.items[0];
    ASSERT_TEXT(tree.items[tree.count - 1].path, "include/ml.h");
    ASSERT_HAS(tree.items[tree.count - 1].content, "#error \"the site's CUDA has no include/ml.h; install");
}

TEST(a_missing_stub_of_the_driver_gets_a_note) {
    put_toolkit("cuda", "include", "lib64", "12080");
    serve("cuda", "");
    ASSERT_INT(notes_so_far().count, 0);
    ct_tree_remove("cuda/lib64/stubs");
    serve("cuda", "");
    ASSERT_HAS(ct_list_first(notes_so_far()), "install conda's cuda-driver-dev");
}

TEST(a_missing_or_mismatched_part_is_an_error) {
    ASSERT_FAILS(serve(NULL, ""), CT_BAD_INPUT, "no nvcc on PATH");
    put_files("cuda", "nvvm/libdevice bin/nvcc");
    ASSERT_FAILS(serve("cuda", ""), CT_BAD_INPUT, "there is no include/cuda.h in ");
    put_toolkit("cuda", "include", "lib64", "12080");
    put("dnn/include/dnn.h", "#define A 9\n#define B 1\n#define C 0\n");
    put_files("dnn", "lib/libdnn.so.8");
    ASSERT_FAILS(serve("cuda", "dnn"), CT_BAD_INPUT, "it needs libdnn.so.9, which is not in ");
}
