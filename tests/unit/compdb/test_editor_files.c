#include "unit.h"

#include "base/file.h"
#include "base/path.h"
#include "compdb/editor_files.h"

TEST(each_hidden_header_gets_a_stub_and_no_other) {
    put("include/llvm/IR/Module.h", "");
    put("include/clang/AST/Decl.h", "");
    put("include/clang/14/stddef.h", "");
    put("include/zlib.h", "");
    ct_file_symlink(cx, "..", "include/llvm/IR/loop");
    ct_editor_files files = {.cx = cx, .dir = in_scratch("editor")};
    const char *stubs =
        ct_editor_stubs(cx, &files, &(ct_host_dir){.path = "include", .hidden = CT_LIST("llvm", "clang")});
    ASSERT_HAS(text_of(ct_path_join(cx, stubs, "llvm/IR/Module.h")), "#error");
    ASSERT_LIST(ct_dir_list(cx, ct_path_join(cx, stubs, "llvm/IR")), "Module.h");
    ASSERT_LIST(ct_dir_list(cx, ct_path_join(cx, stubs, "clang")), "AST");
    ASSERT_INT(ct_dir_list(cx, stubs).count, 2);
}
